import { describe, expect } from "vitest";
import { expectFailure } from "../support/expect-failure";
import { pageServer } from "../support/page-server";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();
const serve = await pageServer();
serve("refused", (_, response) => response.writeHead(413).end());

/** A chat that replies with what it sent, and keeps its thread over a reload. `script` may replace `read` and `show`. */
function page(name, { script = "", around = "", inComposer = "", config = {} }) {
  const base_url = serve(
    name,
    `<!doctype html><style>div { white-space: pre-wrap }</style>${around}<main><div id=thread></div>
    <section><div id=chips></div>${inComposer}<div id=box contenteditable><p><br></p></div><button id=go>Send</button></section></main>
    <script>
    let read = () => [...box.children].map((line) => line.textContent).join("\\n"), show = (text) => text;
    const add = (className, textContent) => thread.append(Object.assign(document.createElement("div"), { className, textContent }));
    if (location.pathname.includes("/c/")) thread.innerHTML = localStorage["${name}"];
    go.onclick = async () => {
      const text = read();
      box.innerHTML = "<p><br></p>";
      history.replaceState(null, "", "/${name}/c/1");
      add("turn user", show(text));
      await fetch("/say", { method: "POST", body: JSON.stringify({ text }) });
      add("turn done", encodeURIComponent(text));
      localStorage["${name}"] = thread.innerHTML;
    };
    ${script}</script>`,
  );
  const selectors = { input_box: "#box", send_button: "#go", message_blocks: ".turn", user_blocks: ".user" };
  const timeouts = { file_upload: 2, response_stability_ms: 200 };
  bridge.configure(name, { base_url, conversation_url: "/c/(\\d+)", selectors, timeouts, ...config });
  return async (prompt, ...args) => {
    const result = await bridge.run(["ask", "-t", name, "--json", ...args], { stdin: prompt });
    await bridge.ok(["close", name]);
    const [reply] = JSON.parse(result.stdout);
    return { ...result, reply, arrived: decodeURIComponent(reply.text) };
  };
}

const drawSpaces = `box.oninput = () => { for (const line of box.children)
  if (line.textContent.includes("  ")) line.textContent = line.textContent.replaceAll("  ", "\\u00a0 "); };`;
const escapeMarkdown = `const write = (node) => node.dataset?.literal === "" ? node.textContent
  : node.data?.replace(/[*_]/g, "\\\\$&") ?? [...node.childNodes].map(write).join("");
  read = () => [...box.children].map(write).join("\\n");`;

describe.concurrent("the prompt", () => {
  test("that ends in inline code arrives whole in Tiptap", async ({ target }) => {
    const { site, ok } = await target({ editor: "tiptap", respond: () => "Got it." });
    const prompts = ["Explain `len(x)`", "Is it **fast**", "# 1 and ~~2~~"];
    for (const prompt of prompts) await ok(["ask", prompt]);
    await ok(["send", "Then `a` and `b`"]);
    expect(site.prompts).toEqual([...prompts, "Then `a` and `b`"]);
  });

  test("keeps its spaces and its no-break spaces in an editor that draws one as the other", async () => {
    const script = `${drawSpaces} const drawn = read; read = () => drawn().replaceAll("\\u00a0 ", "  ");`;
    const prompt = "if x:\n    wait(5\u00a0ms)";
    expect(await page("spaces", { script })(prompt)).toMatchObject({ code: 0, stderr: "", arrived: prompt });
  });

  test("is not sent if the editor turns a no-break space into a plain one", async () => {
    const script = `box.oninput = () => (box.innerHTML = box.innerHTML.replaceAll("&nbsp;", " "));`;
    expect((await page("plain", { script })("5\u00a0ms")).reply).toMatchObject({
      sent: false,
      error: { code: "E014" },
    });
  });

  test("is not escaped by a composer that has a literal span", async () => {
    const ask = page("literal", { script: escapeMarkdown, config: { literal_attribute: "data-literal" } });
    const prompt = "Fix:\n\n  __init__(*args)";
    expect(await ask(prompt)).toMatchObject({ code: 0, stderr: "", arrived: prompt });
  });

  test("is reported as changed when the request has escapes that the turn hides", async () => {
    const script = `${escapeMarkdown} show = (text) => text.replaceAll("\\\\", "");`;
    const { stderr, reply } = await page("escapes", { script })("Fix __init__");
    expect(reply.prompt_changed).toContain('"Fix __init__" became');
    expect(stderr).toContain("changed the prompt");
  });

  test("is archived as sent, with its file's name, also after the conversation is opened again", async () => {
    const ask = page("folded", {
      inComposer: "<input type=file id=pick hidden>",
      script: `show = (text) => text.length > 20 ? "Pasted text" : text;
        pick.onchange = () => { chips.append(pick.files[0].name); pick.value = ""; };`,
    });
    const prompt = "A **long** prompt\n\n    that the page shows as a card";
    const { reply } = await ask(prompt, "--attach", bridge.file("orbits.csv", "a,b"));
    expect(reply.attachments).toEqual(["orbits.csv"]);
    await ask("Next", "--conversation", reply.conversation_id);
    const { turns } = await bridge.json(["history", "show", reply.conversation_id]);
    const prompts = turns.filter(({ role }) => role === "user").map(({ blocks }) => blocks.map(({ text }) => text));
    expect(prompts).toEqual([[prompt, "[Attached: orbits.csv]"], ["Next"]]);
  });
});

describe.concurrent("with no upload_confirmation, nothing is sent when", () => {
  const file = bridge.file("notes.txt", "x");
  const input = "<input type=file id=pick hidden>";
  const upload = `chips.append(pick.files[0].name); fetch("/refused", { method: "POST", body: pick.files[0] })`;
  test.for([
    ["the only input is the sidebar's", "sidebar", { around: `<nav>${input}</nav>` }, "no file input"],
    [
      "the site drops the file",
      "drops",
      { inComposer: input, script: "pick.onchange = () => (pick.value = '')" },
      "no confirmation",
    ],
    [
      "the upload is refused",
      "large",
      { inComposer: input, script: `pick.onchange = () => { ${upload} }` },
      "HTTP 413",
    ],
  ])("%s", async ([, name, options, cause]) => {
    page(name, options);
    const result = await bridge.run(["ask", "-t", name, "Read", "--attach", file]);
    expectFailure(result, "E009", cause, "Nothing was sent");
    expect(result.stderr).not.toContain("File uploaded");
  });
});
