import { replyTo, topics } from "./replies.js";
import { conversations, save } from "./store.js";
import { pieces } from "./stream.js";

const $ = (id) => document.getElementById(id);
const newId = () => crypto.randomUUID().slice(0, 8);
const pieceMs = { "Demo Quick": 20, "Demo Slow": 250 };
const files = new Map();
let conversation;
/** Ends the reply in progress, if there is one. */
let endReply;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const footer = (turn) => element("div", { className: "reply-actions" }, turn.note);
const scrollToEnd = () => $("scroller").scrollTo({ top: $("scroller").scrollHeight });

function drawTurn(turn) {
  const content = turn.role === "user" ? { textContent: turn.text } : { innerHTML: turn.html };
  const message = element("div", { className: "message", ...content });
  const chips = (turn.files ?? []).map(({ name }) => element("span", { className: "file" }, name));
  const article = element("article", { className: `turn ${turn.role}` }, ...chips, message);
  article.dataset.messageId = turn.id;
  if (turn.note) article.append(footer(turn));
  $("thread").append(article);
  return message;
}

function drawFrame() {
  document.title = conversation?.title ?? "Demo chat";
  const link = ({ id, title }) =>
    element("a", { href: `/c/${id}`, ariaCurrent: id === conversation?.id ? "page" : null, onclick: follow }, title);
  $("conversations").replaceChildren(...conversations().map(link));
}

function drawControls() {
  $("send").disabled = $("prompt").value.trim() === "";
  $("send").hidden = Boolean(endReply);
  $("stop").hidden = $("writing").hidden = !endReply;
}

function show() {
  endReply?.("Stopped");
  conversation = conversations().find(({ id }) => location.pathname === `/c/${id}`);
  $("menu").ariaExpanded = "false";
  $("thread").replaceChildren();
  conversation?.turns.forEach(drawTurn);
  drawFrame();
  scrollToEnd();
}

function follow(event) {
  event.preventDefault();
  history.pushState(null, "", event.currentTarget.href ?? "/");
  show();
}

function send(text) {
  const prompt = { id: newId(), role: "user", text, files: [...files.values()] };
  files.clear();
  $("files").replaceChildren();
  if (!conversation) {
    conversation = { id: newId(), title: Array.from(text.trim().split("\n")[0]).slice(0, 48).join(""), turns: [] };
    history.replaceState(null, "", `/c/${conversation.id}`);
  }
  conversation.turns.push(prompt);
  save(conversation);
  drawTurn(prompt);
  drawFrame();
  stream(replyTo(text, prompt.files));
  scrollToEnd();
}

function stream(html) {
  const turn = { id: newId(), role: "assistant", html: "" };
  const model = $("model").textContent;
  const message = drawTurn(turn);
  const remaining = pieces(element("template", { innerHTML: html }).content, message);
  const timer = setInterval(() => {
    const { scrollHeight, scrollTop, clientHeight } = $("scroller");
    if (remaining.next().done) endReply(`Scripted reply · ${model}`);
    if (scrollHeight - scrollTop - clientHeight < 80) scrollToEnd();
  }, pieceMs[model]);

  endReply = (note) => {
    clearInterval(timer);
    endReply = undefined;
    conversation.turns.push(Object.assign(turn, { html: message.innerHTML, note }));
    save(conversation);
    message.after(footer(turn));
    drawControls();
  };
  drawControls();
}

function attach({ name, size }) {
  const remove = () => {
    files.delete(chip);
    chip.remove();
  };
  const button = element("button", { type: "button", ariaLabel: `Remove ${name}`, onclick: remove });
  const chip = element("span", { className: "file" }, name, button);
  files.set(chip, { name, size });
  $("files").append(chip);
}

$("composer").onsubmit = (event) => {
  event.preventDefault();
  const text = $("prompt").value;
  if (endReply || text.trim() === "") return;
  $("prompt").value = "";
  send(text);
};
$("prompt").oninput = drawControls;
$("prompt").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  $("composer").requestSubmit();
};
$("file-input").onchange = ({ target }) => {
  for (const file of target.files) attach(file);
  target.value = "";
};
$("attach").onclick = () => $("file-input").click();
$("stop").onclick = () => endReply?.("Stopped");
$("new-chat").onclick = follow;
$("menu").onclick = () => ($("menu").ariaExpanded = String($("menu").ariaExpanded !== "true"));
for (const choice of $("models").children) {
  choice.onclick = () => {
    for (const other of $("models").children) other.ariaPressed = String(other === choice);
    $("model").textContent = choice.textContent;
    $("models").hidePopover();
  };
}
for (const suggestion of [...topics.map((topic) => topic.suggestion), "Show me everything"]) {
  $("suggestions").append(element("button", { type: "button", onclick: () => send(suggestion) }, suggestion));
}
addEventListener("popstate", show);
addEventListener("storage", drawFrame);
addEventListener("pagehide", () => endReply?.("Stopped"));
show();
