import { makeComposer } from "./composer.js";
import { make, options, paint } from "./make.js";
import { remote, tab, tell } from "./socket.js";
import { makeThread } from "./thread.js";
import { post } from "./transport.js";

const newId = () => crypto.randomUUID().slice(0, 13);

/** The open conversation: loading it, sending a prompt, and showing the reply as it arrives. */
export async function makeChat({ model, onListChanged }) {
  let conversation = {};
  let exchange;

  const thread = makeThread({ onRegenerate: regenerate, onTop: () => load(conversation) });
  const notices = make("notices", {}, options.banner && make("limit", {}, options.banner));
  const composer = await makeComposer({ onSend: (text, uploads) => ask("send", text, uploads), onStop: stop });

  async function load(wanted) {
    const before = wanted.start === undefined ? "" : `&before=${wanted.start}`;
    if (wanted.loading) return;
    wanted.loading = true;
    const response = await fetch(`/api/conversation?id=${wanted.id}${before}`);
    const { title, start, turns } = await response.json();
    wanted.loading = false;
    if (wanted !== conversation) return;
    if (response.status === 401) return location.reload();
    if (!response.ok) return notices.append(make("error", {}, "This conversation could not be found."));
    wanted.start = start;
    document.title = title;
    await paint(() => thread.prepend(turns, start > 0));
  }

  async function show(id) {
    exchange?.leaving.abort();
    exchange = undefined;
    conversation = { id };
    document.title = "Test site";
    await paint(() => {
      setReplying(false);
      thread.cut(0);
    });
    if (id) await load(conversation);
  }

  function setReplying(now) {
    thread.setSpinner(now);
    composer.setReplying(now);
  }

  function regenerate() {
    const index = thread.turns().findLastIndex((turn) => turn.role === "user");
    void ask("regenerate", undefined, [], index + 1);
  }

  function stop() {
    const stopping = exchange;
    void fetch(`/api/stop?reply=${stopping.id}`, { method: "POST" }).then(() => stopping.leaving.abort());
    receive(stopping, { type: "end" });
    stopping.stopped = true;
  }

  /** Sends a prompt, in place of the turns from index `from` on if that is given. */
  async function ask(kind, text, uploads, from) {
    const mine = (exchange = { id: newId(), leaving: new AbortController() });
    const turn =
      text || uploads?.length
        ? { id: newId(), role: "user", text, files: uploads.map((file) => file.name) }
        : undefined;
    const after = from === undefined ? undefined : (thread.turns()[from - 1]?.id ?? null);
    const count = from ?? thread.turns().length;
    void paint(() => {
      if (from !== undefined) thread.cut(from);
      if (turn) thread.put(turn);
      if (options.placeholder) {
        thread.put({ id: mine.id, role: "assistant", text: "", html: options.markdown === false ? undefined : "" });
      }
      setReplying(true);
    });
    if (options.noise?.longPoll)
      fetch("/api/poll")
        .then((response) => response.text())
        .catch(() => {});

    const ids = { tab, conversation: conversation.id, after, replyId: mine.id };
    const prompt = { ...ids, kind, turn, model: model(), uploads: uploads.map((file) => file.id) };
    try {
      const response = await post(prompt, (event) => receive(mine, event), mine.leaving.signal);
      if (response.status === 401) location.reload();
      else if (response.status !== 200) {
        void paint(() => thread.cut(count));
        receive(mine, response.status === 429 ? { type: "limit", text: response.text } : { type: "dropped" });
      }
    } catch {
      receive(mine, { type: "dropped" });
    }
  }

  function receive(mine, event) {
    if (mine !== exchange || mine.stopped) return;
    const change = (body, slow) => void paint(() => mine === exchange && body(), slow);
    const notify = (part, text) => change(() => text && notices.replaceChildren(make(part, {}, text)));

    if (event.type === "begun") {
      conversation.id = event.conversation;
      mine.title = event.title;
      mine.failure = "The connection was lost.";
      if ((options.urlAt ?? "send") === "send") announce(mine);
    } else if (event.type === "turn") change(() => thread.put(event.turn), true);
    else if (event.type === "spinner") change(() => thread.setSpinner(event.on));
    else if (event.type === "dropping") {
      mine.failure = event.text;
      tell({ id: mine.id });
    } else {
      // A page that paints slowly drops its spinner with the stream, while the text is still growing.
      if (options.paintMs) setReplying(false);
      change(() => setReplying(false));
      if (event.type === "limit") notify("limit", event.text);
      else if (event.type === "dropped") notify("error", "failure" in mine ? mine.failure : "Something went wrong.");
      else change(() => markDone(mine));
    }
  }

  function markDone(mine) {
    const last = thread.turns().at(-1);
    if (last?.role === "assistant") thread.put({ ...last, done: true });
    if (options.urlAt === "end") announce(mine);
  }

  function announce({ title }) {
    if (location.pathname === "/") history.replaceState(null, "", `/c/${conversation.id}`);
    document.title = title;
    onListChanged();
  }

  remote.onEvent = (event) => event.reply === exchange?.id && receive(exchange, event);
  return { thread, composer, notices, show, edit: (index, text) => void ask("edit", text, [], index) };
}
