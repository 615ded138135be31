import { lazy } from "react";
import type { CommandId } from "../../shared/window-commands";
import { call, windowCall } from "../bridge";
import { closePane, cyclePanes, navigate, setSide, usePanes, zoomPane } from "../chat/pane-store";
import { setComparing, stopAll, useExchanges } from "../composer/exchange-store";
import { attempt, editTarget, goTo, openDialog, requestFocus, useShell } from "./shell-store";

const Palette = lazy(() => import("./palette"));
const Shortcuts = lazy(() => import("./shortcuts"));
const AddSite = lazy(() => import("../settings/add-site"));
const ImportDialog = lazy(() => import("../archive/import-dialog"));
const SyncDialog = lazy(async () => ({ default: (await import("../jobs/job-dialogs")).SyncDialog }));
const BatchDialog = lazy(async () => ({ default: (await import("../jobs/job-dialogs")).BatchDialog }));

const inChat = () => useShell.getState().view === "chat";

/** A pane command first brings the panes into view, so that nothing happens to one unseen. */
const onPane = (act: (target: string) => unknown) => () => {
  const { focused } = usePanes.getState();
  goTo("chat");
  setComparing(false);
  if (focused) navigate(focused, Promise.resolve(act(focused)));
};

const findInPane = onPane((target) => {
  usePanes.setState({ finding: target });
  requestFocus("find");
});

const actions: Record<CommandId, () => void> = {
  new_chat: onPane((target) => call("new", { target })),
  add: () => openDialog(<AddSite />),
  import: () => openDialog(<ImportDialog />),
  sync: () => openDialog(<SyncDialog />),
  batch: () => openDialog(<BatchDialog />),
  close_pane: () => inChat() && onPane(closePane)(),
  settings: () => editTarget(),
  quit: () => attempt(windowCall("requestQuit")),
  palette: () => openDialog(<Palette run={runCommand} />),
  chat: () => {
    setComparing(false);
    actions.composer();
  },
  archive: () => {
    goTo("archive");
    requestFocus("search");
  },
  jobs: () => goTo("jobs"),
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
  shortcuts: () => openDialog(<Shortcuts />),
};

export function runCommand(command: CommandId): void {
  const { dialog, questions } = useShell.getState();
  if (command === "quit" || (!dialog && questions.length === 0)) actions[command]();
}
