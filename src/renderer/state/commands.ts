import type { CommandId } from "../../shared/window-commands";
import { useApp } from "./app-store";
import { call, windowCall } from "./bridge";
import { setComparing, stopAll, useExchanges } from "./exchange-store";
import { closePane, cyclePanes, navigate, openFindBar, setSide, usePanes, zoomPane } from "./pane-store";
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

const actions: Record<CommandId, () => void> = {
  new_chat: onPane((target) => call("new", { target })),
  quick_ask: () => openDialog("quick_ask"),
  add: () => openDialog("add"),
  import: () => openDialog("import"),
  sync: () => openDialog("sync"),
  batch: () => openDialog("batch"),
  close_pane: () => inChat() && onPane(closePane)(),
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
    setComparing(!inChat() || !useExchanges.getState().comparing);
    goTo("chat");
  },
  composer: () => {
    goTo("chat");
    requestFocus("composer");
  },
  stop: stopAll,
  find: () => (inChat() ? findInPane() : actions.archive()),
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
