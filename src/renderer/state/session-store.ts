import { useShallow } from "zustand/react/shallow";
import { BridgeError } from "../../shared/errors";
import { formatDate } from "../../shared/text/format";
import type { Boot } from "../../shared/window";
import type { SessionView, TargetFailures } from "../../shared/window-chat";
import { createStore } from "../kit/store";
import { onEvent, windowCall } from "./bridge";
import { text } from "./chat-text";
import { coalesced } from "./coalesced";
import { changeLayout, labelOf, loadVisible, showTogether, usePanes } from "./pane-store";
import { describeProblem } from "./problems";
import { reportFailure, showStatus } from "./status-store";
import { goTo, requestFocus } from "./view-store";

interface Sessions {
  /** The latest used first. */
  list: SessionView[];
  /** The session that the panes are in. A new chat has none until its first prompt. */
  current?: string;
  comparing: boolean;
  /** Another session that is open in Compare. The panes go to it only when the person continues it. */
  opened?: string;
  /** Where the person has overruled the composer's default for the opened session, which is its own targets. */
  ticks: Record<string, boolean>;
  finding: boolean;
}

const [useSessions, setSessions] = createStore<Sessions>({ list: [], comparing: false, ticks: {}, finding: false });
export { useSessions };
const { getState: sessions } = useSessions;

export const viewedName = ({ opened, current }: Sessions) => opened ?? current;
export const useViewedSession = () => useSessions((state) => state.list.find(({ name }) => name === viewedName(state)));

export function titleOf(session: SessionView | undefined): string {
  return session ? (session.title ?? text.untitled(formatDate(session.createdAt))) : text.newChat;
}

function show(comparing: boolean, opened?: string): void {
  reportFailure(windowCall("showCompare", comparing ? { session: opened } : undefined));
  setSessions({ comparing, opened, ticks: {}, finding: comparing && sessions().finding });
}

export function setComparing(comparing: boolean): void {
  if (comparing !== sessions().comparing) show(comparing);
}

export const setFinding = (finding: boolean) => setSessions({ finding });

export function openSession(name: string): void {
  show(true, name === sessions().current ? undefined : name);
  goTo("chat");
}

/** A session's targets, without those that have been removed since. */
function sitesOf(name: string | undefined): string[] {
  const { targets } = usePanes.getState();
  const own = sessions().list.find((session) => session.name === name)?.targets ?? [];
  return own.filter((target) => targets.some(({ name }) => name === target));
}

/** The targets that the composer offers, in the order of the panes. */
function offeredTargets(): string[] {
  const { open, visible } = usePanes.getState();
  return [...new Set([...sitesOf(sessions().opened), ...visible, ...open])];
}

export function tickedTargets(): string[] {
  const { visible, recipients } = usePanes.getState();
  const { opened, ticks } = sessions();
  const [chosen, byDefault] = opened === undefined ? [recipients, visible] : [ticks, sitesOf(opened)];
  return offeredTargets().filter((target) => chosen[target] ?? byDefault.includes(target));
}

export function useRecipients(): { offered: string[]; ticked: string[] } {
  useSessions(useShallow(({ opened, ticks, list }) => [opened, ticks, list]));
  usePanes(useShallow(({ open, visible, recipients, targets }) => [open, visible, recipients, targets]));
  return { offered: offeredTargets(), ticked: tickedTargets() };
}

export function tick(target: string, ticked: boolean): void {
  if (sessions().opened !== undefined) setSessions({ ticks: { ...sessions().ticks, [target]: ticked } });
  else changeLayout({ recipients: { ...usePanes.getState().recipients, [target]: ticked } });
}

export function reportEach(work: Promise<TargetFailures>): void {
  const report = (failures: TargetFailures) => {
    const [first] = failures;
    if (first && failures.length === 1)
      throw BridgeError.from({ ...first.error, details: { ...first.error.details, target: first.target } });
    const problems = failures.map(({ target, error }) => describeProblem(error, target).text);
    if (first) showStatus({ text: problems.join(" "), problem: true });
  };
  reportFailure(work.then(report));
}

function sayIfReplying(targets: string[]): void {
  const replying = targets.filter((target) => usePanes.getState().live[target]?.state === "replying");
  if (replying.length > 0) showStatus({ text: text.afterReply(replying.map(labelOf)) });
}

/** Takes the panes to a session's conversations, and has the composer send there. */
export function continueSession(name: string, { comparing }: { comparing: boolean }): void {
  const targets = name === sessions().opened ? tickedTargets() : sitesOf(name);
  if (name !== sessions().current) sayIfReplying(sitesOf(name));
  // The main process opens each pane at its conversation. One that it could not open then shows why.
  reportEach(windowCall("continueSession", name).finally(loadVisible));
  showTogether(targets);
  setSessions({ current: name });
  show(comparing);
  goTo("chat");
  requestFocus("composer");
}

/** Ends the panes' session, and starts a new conversation on every ticked site. */
export function newChat(): void {
  show(sessions().comparing);
  const targets = tickedTargets();
  sayIfReplying(targets);
  reportEach(windowCall("newChat", targets).finally(loadVisible));
  goTo("chat");
  requestFocus("composer");
}

const refreshList = coalesced(async () => {
  const list = await windowCall("listSessions");
  setSessions({ list });
  const { opened } = sessions();
  if (opened !== undefined && !list.some(({ name }) => name === opened)) show(true);
});

export function followSessions({ session, compare }: Boot): void {
  setSessions({ current: session, comparing: compare !== undefined, opened: compare?.session });
  onEvent((event) => {
    // Deleting a conversation takes a session's first words with it.
    if (event.type === "sessions_changed" || event.type === "archive_changed") refreshList();
    if (event.type !== "session") return;
    setSessions({ current: event.name });
    if (event.name !== undefined && event.name === sessions().opened) show(true);
  });
  refreshList();
}
