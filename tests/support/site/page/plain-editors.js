export const plainEditors = { textarea, contenteditable };

function textarea(host) {
  const element = host.appendChild(document.createElement("textarea"));
  return { element, read: () => element.value, write: (text) => (element.value = text) };
}

function contenteditable(host) {
  const element = host.appendChild(document.createElement("div"));
  element.contentEditable = "true";
  element.role = "textbox";
  return {
    element,
    read: () => lines(element).join("\n"),
    write: (text) => (element.textContent = text.replace(/\n$/, "\n\n")),
  };
}

/** The lines that a person sees. `innerText` won't do: it counts an empty line's `<div><br></div>` twice. */
function lines(block) {
  const found = [];
  let run = "";
  const flush = () => {
    // A break at the end of a block only keeps its last line open.
    if (run !== "") found.push(run.replace(/\n$/, ""));
    run = "";
  };
  for (const node of block.childNodes) {
    if (["DIV", "P"].includes(node.nodeName)) {
      flush();
      found.push(...lines(node));
    } else run += node.nodeName === "BR" ? "\n" : node.textContent;
  }
  flush();
  return found;
}
