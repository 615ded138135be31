import { layouts } from "./layouts";

/** Runs in the page: draws an ordinary chat, and hands the case the means to make it misbehave. */
function startChat(layout, { setUp, answer }) {
  const $ = (selector, root = document) => root.querySelector(selector);
  const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const add = (parent, html) => (parent.insertAdjacentHTML("beforeend", html), parent.lastElementChild);
  const [thread, editor] = [$("#thread"), $(".editor")];
  let count = 0;
  const numbered = (html) => html.replaceAll("{n}", count);

  const chat = {
    $,
    wait,
    add,
    thread,
    editor,
    /** Shows Stop or Send. */
    busy: (on) => ($("#slot").innerHTML = on ? layout.stop : layout.send),
    typed: () => editor.value ?? [...editor.childNodes].map((line) => line.textContent).join("\n"),
    enterConversation: () => history.replaceState(null, "", layout.address),
    startReply: () => add(layout.nested ? thread.lastElementChild : thread, numbered(layout.reply)),
    /** Writes a paragraph word by word, into a turn or into one of its bodies. */
    async write(into, text) {
      const paragraph = add(into.matches(".text") ? into : $(".text", into), "<p></p>");
      for (const word of text.split(/(?<= )/)) {
        paragraph.append(word);
        await wait(40);
      }
    },
    /** Shows the turn's action bar, which it returns, and takes Stop away. */
    finish(turn) {
      $("[data-is-streaming]", turn)?.setAttribute("data-is-streaming", "false");
      chat.busy(false);
      return add(turn, layout.actions);
    },
    /** A whole, ordinary reply. */
    async say(text) {
      const turn = chat.startReply();
      await chat.write(turn, text);
      chat.finish(turn);
      return turn;
    },
    /** A whole reply that is this text as a JSON string, in a code block. */
    quote(text) {
      const turn = chat.startReply();
      add($(".text", turn), "<pre><code></code></pre>").firstChild.textContent = JSON.stringify(text);
      chat.finish(turn);
    },
    /** Covers the page with a backdrop that holds this markup. */
    modal: (html) =>
      add(
        document.body,
        `<div style="position:fixed;inset:0;background:#0006;display:grid;place-items:center">${html}</div>`,
      ),
    limitDialog: (title = "Too many requests", text = "Access to your chat list is paused. Wait a few minutes.") =>
      chat.modal(
        `<div role="dialog" data-testid="modal-conversation-history-rate-limit"><h2>${title}</h2><p>${text}</p><button>OK</button></div>`,
      ),
    /** A square of one colour, as a data URL. */
    picture(side, colour) {
      const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
      Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, side, side);
      return canvas.toDataURL();
    },
    async submit() {
      const prompt = chat.typed();
      editor[editor.value === undefined ? "innerHTML" : "value"] = editor.value === undefined ? "<p><br></p>" : "";
      chat.enterConversation();
      count++;
      const bubble = $(".said", add(thread, numbered(layout.prompt)));
      bubble.textContent = prompt;
      chat.busy(true);
      await wait(300);
      await (answer ? answer({ ...chat, prompt, bubble }) : chat.say("Jupiter is the largest planet."));
    },
  };
  addEventListener("click", ({ target }) => target.closest("#go") && void chat.submit());
  chat.busy(false);
  setUp?.(chat);
}

const style = `body{font:15px sans-serif} .editor,.said{white-space:pre-wrap} [role=dialog]{background:#fff;padding:24px}
.editor{border:1px solid #888;min-height:40px;max-height:160px;overflow:auto}
user-query,model-response,message-content,rich-textarea,input-area-v2,message-actions,generated-image{display:block}`;

/** A case's page. Its `setUp` and `answer` are copied in as source text, so they can use nothing from their module. */
export function chatPage({ layout, setUp, answer }) {
  const methods = [setUp, answer].filter(Boolean).map(String).join(",\n");
  return `<!doctype html><meta charset="utf-8"><title>Chat</title><style>${style}</style>${layouts[layout].body}
<script>(${String(startChat)})(${JSON.stringify(layouts[layout])}, {${methods}});</script>`;
}
