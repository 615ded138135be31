import { dress, make, markup, options, outer } from "./make.js";
import { plainEditors } from "./plain-editors.js";

/** The prompt's editor, its attachments, and the Send and Stop buttons. */
export async function makeComposer({ onSend, onStop }) {
  const mount = plainEditors[markup.editor] ?? (await import(`/editors/${markup.editor.split("-")[0]}.js`)).default;
  const attached = new Set();
  const inputTimes = [];
  let replying = false;

  const [host, files] = [make("editorHost"), make("files")];
  const fileInput = make("fileInput", {
    onchange() {
      for (const file of fileInput.files) void upload(file);
      fileInput.value = "";
    },
  });
  const send = make("send", { onclick: submit, disabled: true });
  const stop = make("stop", { onclick: onStop });
  const attach = make("attach", { onclick: () => fileInput.click() });
  const controls = make("controls", {}, attach, markup.decoys && make("decoyVoice"), send);
  const element = make("composer", { onsubmit: (event) => event.preventDefault() }, files, host, fileInput, controls);

  const editor = mount(host, refresh, markup.editor);
  dress(editor.element, "input");
  host.addEventListener("input", () => {
    inputTimes.push(performance.now());
    if (options.maxLength && editor.read().length > options.maxLength) {
      editor.write(editor.read().slice(0, options.maxLength));
    }
    refresh();
  });
  const sendOnEnter = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    submit();
  };
  host.addEventListener("keydown", sendOnEnter, true);

  function isEmpty() {
    return editor.read().trim() === "" && !(options.uploads?.alone && attached.size > 0);
  }

  function refresh() {
    const disabled = replying || isEmpty();
    if (send.disabled !== disabled) send.disabled = disabled;
  }

  function write(text) {
    editor.write(text);
    refresh();
  }

  // As on some real sites, a file that is still uploading is left out without a word.
  function submit() {
    const text = editor.read();
    if (options.deadSend || replying || isEmpty()) return;
    const uploads = [...attached].filter((file) => file.id);
    attached.clear();
    files.replaceChildren();
    write("");
    onSend(text, uploads);
  }

  async function upload(file) {
    const { progress, removable = true } = options.uploads ?? {};
    const entry = { name: file.name };
    const discard = () => {
      attached.delete(entry);
      chip.remove();
    };
    const busy = progress && make("fileBusy");
    const chip = make("file", {}, file.name, busy, removable && make("fileRemove", { onclick: discard }));
    attached.add(entry);
    if (busy) files.append(chip);

    const response = await fetch(`/api/upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file });
    entry.id = (await response.json()).id;
    if (!entry.id) discard();
    else if (busy) busy.remove();
    else if (attached.has(entry)) files.append(chip);
    refresh();
  }

  function setReplying(now) {
    replying = now;
    const [shown, hidden] = now ? [stop, send] : [send, stop];
    if (options.stopButton !== false && hidden.isConnected) outer(hidden).replaceWith(outer(shown));
    refresh();
  }

  return { element, read: editor.read, write, upload, setReplying, inputTimes };
}
