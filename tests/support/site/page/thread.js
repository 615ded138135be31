import { make, options, outer } from "./make.js";

/** The scrolling list of turns. */
export function makeThread({ onRegenerate, onTop }) {
  const list = make("thread");
  const [older, spinner] = [make("older"), make("spinner")];
  const element = make("scroller", {}, list);
  const rows = [];
  const rowOf = new WeakMap();
  let following = true;

  element.onscroll = () => (following = element.scrollHeight - element.scrollTop - element.clientHeight < 40);
  const follow = () => following && (element.scrollTop = element.scrollHeight);
  new ResizeObserver(follow).observe(list);
  new IntersectionObserver((entries) => entries.at(-1).isIntersecting && onTop(), { root: element }).observe(older);

  const crossings = [];
  function drawCrossings() {
    for (const { target, isIntersecting, boundingClientRect } of crossings.splice(0)) {
      const row = rowOf.get(target);
      if (isIntersecting) draw(row);
      else if (row.view) unmount(row, boundingClientRect.height);
    }
  }
  let debounce;
  const viewport = new IntersectionObserver(
    (entries) => {
      crossings.push(...entries);
      if (!options.debounceMs) return drawCrossings();
      clearTimeout(debounce);
      debounce = setTimeout(drawCrossings, options.debounceMs);
    },
    { root: element, rootMargin: "100px" },
  );

  function unmount(row, height) {
    row.view = undefined;
    row.slot.replaceChildren();
    row.slot.style.height = `${height}px`;
  }

  function mount(row) {
    const isUser = row.turn.role === "user";
    const body = make(row.turn.html === undefined ? "typed" : "prose");
    const message = make("message", {}, body);
    const files = (row.turn.files ?? []).map((name) => make("sentFile", {}, name));
    const turn = make(isUser ? "userTurn" : "assistantTurn", {}, ...files, message, isUser && make("edit"));
    if (options.messageIds !== false) turn.dataset.messageId = row.turn.id;
    if (options.replyModel && !isUser) message.dataset.model = options.replyModel;
    row.slot.removeAttribute("style");
    row.slot.append(outer(turn));
    return { turn, message, body, extras: 0 };
  }

  // Only what changed is touched, as a framework would do it.
  function draw(row) {
    const view = (row.view ??= mount(row));
    const { role, text, html, thinking, extras = [], done, error } = row.turn;
    if (view.shown !== (html ?? text)) view.body[html === undefined ? "textContent" : "innerHTML"] = html ?? text;
    view.shown = html ?? text;
    if (thinking && view.thinking?.textContent !== thinking) {
      view.message.prepend((view.thinking ??= make("thinking")));
      view.thinking.textContent = thinking;
    }
    for (; view.extras < extras.length; view.extras++) view.message.append(makeExtra(extras[view.extras]));
    if (error) view.error ??= view.turn.appendChild(make("error", {}, error));
    if (done && role === "assistant" && options.doneMarker !== false) {
      view.done ??= view.turn.appendChild(
        make("done", {}, make("copy"), make("regenerate", { onclick: onRegenerate })),
      );
    }
  }

  function makeRow(turn, mounted = !options.virtual) {
    const row = { turn, slot: make("slot") };
    rowOf.set(row.slot, row);
    if (mounted) draw(row);
    else row.slot.style.height = "70px";
    if (options.virtual) viewport.observe(row.slot);
    return row;
  }

  function trim() {
    if (options.keepLast) for (const row of rows.slice(0, -options.keepLast)) row.slot.remove();
  }

  return {
    element,
    turns: () => rows.map((row) => row.turn),
    /** Adds a turn at the end, or updates the one with its id. */
    put(turn) {
      const row = rows.findLast((candidate) => candidate.turn.id === turn.id);
      if (row) {
        row.turn = { ...turn, done: turn.done ?? row.turn.done };
        if (row.view) draw(row);
        return;
      }
      rows.push(makeRow(turn, true));
      list.append(rows.at(-1).slot);
      trim();
      following ||= turn.role === "user";
      follow();
    },
    /** Adds earlier turns, keeping what the person is looking at in place. */
    prepend(turns, more) {
      const fromEnd = element.scrollHeight - element.scrollTop;
      const added = turns.map((turn) => makeRow(turn));
      rows.unshift(...added);
      older.remove();
      list.prepend(...(more ? [older] : []), ...added.map((row) => row.slot));
      trim();
      element.scrollTop = element.scrollHeight - fromEnd;
      follow();
    },
    /** Removes every turn from this index on. */
    cut(index) {
      for (const { slot } of rows.splice(index)) {
        viewport.unobserve(slot);
        slot.remove();
      }
      if (index === 0) older.remove();
      following = true;
    },
    setSpinner(on) {
      if (!on) spinner.remove();
      else if (options.spinner !== false) element.append(spinner);
    },
  };
}

function makeExtra({ artifact, image, html }) {
  if (artifact) return make("artifact", { title: artifact.title, innerHTML: artifact.html });
  return image ? make("image", { src: image }) : make("prose", { innerHTML: html });
}
