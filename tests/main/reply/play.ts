import { alreadySent, queued, step } from "../../../src/main/reply/step";

export const defaultRules = {
  origin: "ours",
  prompt: "Go",
  completion: "signals",
  stabilityMs: 2000,
  patienceMs: 120_000,
  hasMarker: false,
  afterUnanswered: false,
};

/** The facts of a page, from a short description of what it shows. */
export function pageOf(shown, revision = 1) {
  const { reply, echo = true, mounted = true, done = false, unfinished, ending, second, refusal, oldBanner } = shown;
  const turn = (key, role, text) => ({ key, role, text, revision, mounted, done: false });
  const text = unfinished ? reply : `${reply}.`;
  return {
    turns: [
      ...(echo ? [{ ...turn("1", "user", "Go"), revision: 1 }] : []),
      ...(reply === undefined ? [] : [{ ...turn("2", "assistant", text), done, ending }]),
      ...(second ? [turn("3", "assistant", second)] : []),
    ],
    showsPrompts: true,
    spinner: shown.spinner ?? false,
    banners: [oldBanner, refusal].filter(Boolean),
    notices: shown.notices,
    turnNotices: shown.turnNotices,
    humanCheck: false,
    stops: Number(shown.stopped ?? false),
    document: Number(shown.reloaded ?? false),
    // A reply that has left the page is given up on after a while, but not while the page is still loading.
    parsed: mounted,
    receiving: true,
    elsewhere: shown.left ?? false,
  };
}

/**
 * Plays an exchange on a fake clock. `script` says what the page shows from each time on, with any `event` that comes
 * then, and `feed` what its requests say. Returns the last state, the effects, and when it ended.
 */
export function run(script, { rules: given = {}, feed = () => ({}), until = 60_000 } = {}) {
  const rules = { ...defaultRules, ...given };
  const effects = [];
  let [state, shown, revision, now] = [queued, {}, 1, 0];
  const tell = (event) => {
    const next = step(state, event, now);
    state = next.state;
    if (next.effect) effects.push(next.effect);
    if (next.effect)
      tell({ type: { press_send: "pressed", confirm: "confirmed", withdraw: "withdrawn" }[next.effect] });
  };
  if (rules.origin === "ours") {
    tell({ type: "pane_free" });
    tell({ type: "prepared", rules, page: pageOf({ echo: false, oldBanner: script[0]?.oldBanner }) });
  } else state = alreadySent(rules, pageOf(script[0]), 0);

  for (; now <= until; now += 10) {
    const { event, ...change } = script[now] ?? {};
    if (change.reply !== undefined && change.reply !== shown.reply) revision++;
    shown = { ...shown, ...change };
    if (script[now] || now === 0) tell({ type: "page", page: pageOf(shown, revision) });
    if (shown.composer) tell({ type: "composer", composer: shown.composer });
    tell({ type: "stream", stream: { open: false, ...feed(now) } });
    if (event) tell(event);
    if (state.ending) break;
  }
  return { ...state, effects, at: now };
}

/** How an exchange ended, and when. */
export function play(script, options) {
  const { ending, at } = run(script, options);
  const { by: _, ...rest } = ending ?? {};
  return ending ? { ...rest, at } : { kind: "never" };
}
