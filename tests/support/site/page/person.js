import { all, partOf } from "./make.js";

function press(element) {
  if (!element || element.disabled) throw new Error("that control is not there, or is disabled");
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
    element.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
  }
  element.click();
}

const actions = {
  type: (chat, text) => void chat.composer.write(chat.composer.read() + text),
  send(chat, text = "") {
    actions.type(chat, text);
    press(all("send")[0]);
  },
  attach: (chat, name, contents) => chat.composer.upload(new File([contents], name)),
  stop: () => press(all("stop")[0]),
  newChat: () => press(all("newChat")[0]),
  openConversation: (_, title) => press(all("link").find((link) => link.textContent === title)),
  edit: (chat, index, text) => chat.edit(index, text),
  regenerate: () => press(all("regenerate").at(-1)),
  signIn: () => press(all("loginButton")[0]),
  passCheck: () => press(document.querySelector("#human-check button")),
  dismissBanner: (chat) => chat.notices.replaceChildren(),
  scrollTo: (chat, top) => chat.thread.element.scrollTo({ top }),
  sees: (chat) => ({
    path: location.pathname,
    draft: chat?.composer.read() ?? null,
    files: all("file").map((chip) => chip.textContent),
    messages: all("message").map((message) => message.textContent),
    replying: all("stop").length + all("spinner").length > 0,
    model: all("picker")[0]?.textContent,
    menuOpen: all("menu").length > 0,
    scrollTop: chat?.thread.element.scrollTop ?? 0,
    inputTimes: chat?.composer.inputTimes ?? [],
  }),
  partsOf: (_, selector) => [...document.querySelectorAll(selector)].map(partOf),
  async evaluate(_, source, args) {
    const { default: body } = await import(`data:text/javascript,export default ${encodeURIComponent(source)}`);
    return body(...args);
  },
};

/** What a test can do as the person, each once the page has been drawn. */
export function personActions(ready) {
  const bound = Object.entries(actions).map(([name, act]) => [name, async (...args) => act(await ready, ...args)]);
  return Object.fromEntries(bound);
}
