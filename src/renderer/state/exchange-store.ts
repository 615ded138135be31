import type { WindowEvent, WindowParams } from "../../shared/window";
import type { Draft, ExchangeView, RoundView } from "../../shared/window-chat";
import { createStore } from "../kit/store";
import { call, onEvent, windowCall } from "./bridge";
import { restoreDraft } from "./draft-store";
import { usePanes } from "./pane-store";
import { isRunning } from "./rounds";
import { continueSession, reportEach, useSessions, viewedName } from "./session-store";
import { reportFailure } from "./status-store";

/** A copy of the latest rounds of the session in view. The main process owns them. */
interface Exchanges {
  /** Absent until they have been read. */
  rounds?: RoundView[];
  hasEarlier: boolean;
  error?: unknown;
}

const firstRounds = 20;
const earlierFactor = 5;

const [useExchanges, setState] = createStore<Exchanges>({ hasEarlier: false });
export { useExchanges };
const { getState: exchanges } = useExchanges;

let limit: number | undefined = firstRounds;
/** The read in progress, with the rounds that have changed since it began, which its answer may be too old for. */
let reading: { changed: RoundView[] } | undefined;

function withRound(rounds: RoundView[], round: RoundView): RoundView[] {
  const others = rounds.filter(({ id }) => id !== round.id);
  const position = others.findLastIndex(({ startedAt }) => startedAt <= round.startedAt) + 1;
  return others.toSpliced(position, 0, round);
}

export async function loadRounds(): Promise<void> {
  const read = (reading = { changed: [] });
  const outcome = await windowCall("listRounds", { session: viewedName(useSessions.getState()), limit }).then(
    ({ rounds, hasEarlier }) => ({ rounds: read.changed.reduce(withRound, rounds), hasEarlier, error: undefined }),
    (error: unknown) => ({ error }),
  );
  if (reading !== read) return;
  reading = undefined;
  setState(outcome);
}

export function loadEarlier(which: "more" | "all"): void {
  limit = which === "more" && limit ? limit * earlierFactor : undefined;
  void loadRounds();
}

type Purpose = Pick<WindowParams<"sendPrompt">, "origin" | "about">;

/** Writing in a session that was only opened continues it. Returns the session in view. */
function continueViewed(): string | undefined {
  const { opened } = useSessions.getState();
  if (opened !== undefined) continueSession(opened, { comparing: true });
  return opened;
}

/** A prompt goes to the conversations that the person is looking at: the panes', or in Compare the session's. */
export function startRound(targets: string[], draft: Draft, purpose: Purpose): Promise<void> {
  const session = continueViewed();
  const place = useSessions.getState().comparing ? "session" : "panes";
  return windowCall("sendPrompt", { draft, targets, models: usePanes.getState().models, session, place, ...purpose });
}

/** Sends a prompt of the person's. If it is refused, it goes back into the composer. */
export function send(targets: string[], draft: Draft): void {
  const giveBack = (error: unknown) => {
    restoreDraft(draft);
    throw error;
  };
  reportFailure(startRound(targets, draft, { origin: "composer" }).catch(giveBack));
}

export function retry({ id, position }: ExchangeView, inNewConversation = false): void {
  continueViewed();
  reportFailure(windowCall("retry", { id, position, inNewConversation }));
}

/** Looks on the site for a reply that we lost sight of. It sends nothing. */
export const lookUp = ({ id }: ExchangeView) => reportFailure(call("jobs.wait", { id }));

export function mark({ id, position }: ExchangeView, marks: WindowParams<"markExchange">["marks"]): void {
  reportFailure(windowCall("markExchange", { id, position, marks }));
}

export const stopAll = () => reportEach(windowCall("stopReplies"));

function onRoundEvent(event: WindowEvent): void {
  const { rounds } = exchanges();
  const sessions = useSessions.getState();
  if (event.type === "round" && (event.round.session ?? sessions.current) === viewedName(sessions)) {
    reading?.changed.push(event.round);
    if (rounds) setState({ rounds: withRound(rounds, event.round) });
  }
  if (event.type === "round_text") {
    const grown = (exchange: ExchangeView): ExchangeView =>
      exchange.target === event.target && exchange.status === "replying"
        ? { ...exchange, blocks: [{ type: "text", text: event.text }] }
        : exchange;
    const withText = (round: RoundView) =>
      round.id === event.id ? { ...round, exchanges: round.exchanges.map(grown) } : round;
    if (reading) reading.changed = reading.changed.map(withText);
    setState({ rounds: rounds?.map(withText) });
  }
  // A conversation may have been deleted. While a reply grows, the archive changes every second for that alone.
  const isQuiet = () => !rounds?.some((round) => round.exchanges.some(isRunning));
  if (event.type === "session" || (event.type === "archive_changed" && isQuiet())) void loadRounds();
}

export function followRounds(): void {
  onEvent(onRoundEvent);
  useSessions.subscribe((now, before) => {
    const isAnother = viewedName(now) !== viewedName(before);
    if (isAnother) {
      limit = firstRounds;
      setState({ rounds: undefined, hasEarlier: false, error: undefined });
    }
    // A reply's text is sent only while Compare is shown.
    if (isAnother || (now.comparing && !before.comparing)) void loadRounds();
  });
  void loadRounds();
}
