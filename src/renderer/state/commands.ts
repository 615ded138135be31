import type { CommandId } from "../../shared/window-commands";
import { useApp } from "./app-store";
import { call, windowCall } from "./bridge";
import { stopAll, useExchanges } from "./exchange-store";
import { useJobs } from "./job-store";
import { closePane, cyclePanes, navigate, openFindBar, setSide, usePanes, zoomPane } from "./pane-store";
import { isRunning } from "./rounds";
import { newChat, setComparing, setFinding, useSessions } from "./session-store";
import { reportFailure } from "./status-store";
import { editTarget, goTo, openDialog, requestFocus, useView } from "./view-store";

const inChat = () => useView.getState().view === "chat";

/** A pane command first brings the panes into view, so that the person sees what it does. */
const onPane = (act: (target: string) => unknown) => () => {
  const { focused } = usePanes.getState();
  goTo("chat");
  setComparing(false);
  if (focused) navigate(focused, Promise.resolve(act(focused)));
};

const findInPane = onPane((target) => {
  openFindBar(target);
  requestFocus("find");
});

function findInChat(): void {
  if (!useSessions.getState().comparing) return findInPane();
  setFinding(true);
  requestFocus("find");
}

/** Closing a pane also closes its site's background panes, in which sessions may be at work. */
function isAtWork(target: string): boolean {
  const exchanges = useExchanges.getState().rounds?.flatMap((round) => round.exchanges) ?? [];
  return (
    usePanes.getState().live[target]?.state === "replying" ||
    exchanges.some((exchange) => exchange.target === target && isRunning(exchange)) ||
    useJobs.getState().list.some(({ state, targets }) => state === "running" && targets?.includes(target))
  );
}

const actions: Record<CommandId, () => void> = {
  new_chat: newChat,
  quick_ask: () => openDialog("quick_ask"),
  add: () => openDialog("add"),
  import: () => openDialog("import"),
  sync: () => openDialog("sync"),
  batch: () => openDialog("batch"),
  close_pane: () => inChat() && onPane((target) => (isAtWork(target) ? openDialog("close_pane") : closePane(target)))(),
  settings: () => editTarget(),
  quit: () => reportFailure(windowCall("requestQuit")),
  palette: () => openDialog("palette"),
  chat: () => {
    setComparing(false);
    actions.composer();
  },
  archive: () => {
    goTo("archive");
    requestFocus("search");
  },
  jobs: () => goTo("jobs"),
  flows: () => goTo("flows"),
  blocks: () => setSide(inChat() && usePanes.getState().side === "blocks" ? "none" : "blocks"),
  compare: () => {
    setComparing(!inChat() || !useSessions.getState().comparing);
    goTo("chat");
  },
  composer: () => {
    goTo("chat");
    requestFocus("composer");
  },
  stop: stopAll,
  find: () => (inChat() ? findInChat() : actions.archive()),
  address: onPane((target) => requestFocus(`address ${target}`)),
  back: onPane((target) => call("back", { target })),
  reload: onPane((target) => call("reload", { target })),
  zoom_in: onPane((target) => zoomPane(target, 1)),
  zoom_out: onPane((target) => zoomPane(target, -1)),
  zoom_reset: onPane((target) => zoomPane(target, 0)),
  next_pane: onPane(() => cyclePanes(1)),
  previous_pane: onPane(() => cyclePanes(-1)),
  welcome: () => setSide("welcome"),
  shortcuts: () => openDialog("shortcuts"),
};

/** Runs a command of the menu or the palette. While a dialog is open, only Quit works. */
export function runCommand(command: CommandId): void {
  const hasDialog = useView.getState().dialog !== undefined || useApp.getState().questions.length > 0;
  if (command === "quit" || !hasDialog) actions[command]();
}
