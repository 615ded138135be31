import { makeChat } from "./chat.js";
import { boot, make, markup, options, outer, partOf } from "./make.js";
import { personActions } from "./person.js";
import { connect, remote, tell } from "./socket.js";

const reloadAfter = (path) => fetch(path, { method: "POST" }).then(() => location.reload());
const idInUrl = () => /^\/c\/(.+)/.exec(location.pathname)?.[1];

function showHumanCheck() {
  document.title = "Just a moment…";
  document.body.innerHTML = '<div id="human-check"><p>Verify you are human.</p><button>I am</button></div>';
  document.querySelector("button").onclick = () => reloadAfter("/api/pass");
}

function showSignIn() {
  const onsubmit = (event) => {
    event.preventDefault();
    if (options.signIn === "form") void reloadAfter("/api/sign-in");
    else open("/popup", "sign-in", "width=420,height=520");
  };
  addEventListener("message", ({ data }) => data === "signed-in" && location.reload());
  document.body.append(make("login", { onsubmit }, make("email"), make("password"), make("loginButton")));
}

function makePicker() {
  const choose = (name) => () => {
    if (!options.stuckPicker) picker.textContent = name;
    menu.remove();
  };
  const menu = make("menu", {}, ...options.models.map((name) => make("model", { onclick: choose(name) }, name)));
  const toggle = () => (menu.isConnected ? menu.remove() : picker.after(menu));
  const picker = make("picker", { onclick: toggle }, options.models[0]);
  addEventListener("keydown", ({ key }) => key === "Escape" && menu.remove());
  return picker;
}

function makeSidebar(go) {
  const links = make("links");
  const decoys = markup.decoys
    ? [make("decoySearch"), make("decoyForm", { onsubmit: () => false }, make("decoyText"), make("decoySubmit"))]
    : [];
  const element = make("sidebar", {}, make("newChat", { onclick: go("/") }), ...decoys, links);
  let conversations = [];
  const showUpTo = (count) => {
    for (const { id, title } of conversations.slice(links.childElementCount, count)) {
      links.append(outer(make("link", { href: `/c/${id}`, onclick: go(`/c/${id}`) }, title)));
    }
  };
  element.onscroll = () => {
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < 40;
    if (atEnd && options.sidebarPage) setTimeout(showUpTo, 50, links.childElementCount + options.sidebarPage);
  };
  async function refresh() {
    const response = await fetch("/api/conversations");
    conversations = response.ok ? await response.json() : [];
    links.replaceChildren();
    showUpTo(options.sidebarPage);
  }
  return { element, refresh };
}

function makeNoise({ telemetry, clock }, scroller) {
  if (telemetry) setInterval(() => fetch("/api/telemetry", { method: "POST", body: "{}" }).catch(() => {}), 150);
  if (!clock) return;
  const face = scroller.appendChild(make("clock"));
  setInterval(() => (face.textContent = `Online for ${Math.round(performance.now())} ms`), 50);
}

async function showChat() {
  const go = (path) => (event) => {
    event.preventDefault();
    history.pushState(null, "", path);
    void chat.show(idInUrl());
  };
  const picker = options.models && makePicker();
  const sidebar = makeSidebar(go);
  const chat = await makeChat({ model: () => picker?.textContent, onListChanged: sidebar.refresh });
  const header = make("header", {}, picker, ...(markup.decoys ? [make("decoyShare"), make("decoyDelete")] : []));
  const main = make("main", {}, header, chat.thread.element, chat.notices, chat.composer.element);
  document.body.append(make("app", {}, sidebar.element, main));

  addEventListener("popstate", () => chat.show(idInUrl()));
  makeNoise(options.noise ?? {}, chat.thread.element);
  await Promise.all([chat.show(idInUrl()), sidebar.refresh()]);
  return chat;
}

for (const type of ["click", "input", "keydown"]) {
  const report = (event) => {
    const part = event.composedPath().map(partOf).find(Boolean);
    if (part?.startsWith("decoy")) tell({ decoy: `${type} ${part}` });
  };
  addEventListener(type, report, true);
}

const ready = Promise.withResolvers();
remote.actions = personActions(ready.promise);
await connect();
ready.resolve(boot.challenged ? showHumanCheck() : boot.signedIn ? showChat() : showSignIn());
