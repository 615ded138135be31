import { join } from "node:path";
import { app, clipboard, Menu, nativeTheme, type WebContentsView } from "electron";
import type { Emitter } from "../../node/emitter";
import type { HomePaths } from "../../node/paths";
import type { TargetConfig } from "../../shared/config";
import type { AppEvent } from "../../shared/events";
import type { PaneInfo } from "../../shared/methods/panes";
import { chooseLocale } from "../../shared/text/locale";
import type { Answer, ApprovalRequest } from "../../shared/window";
import type { CommandId } from "../../shared/window-commands";
import type { Unattended } from "../handlers/unattended";
import type { Services } from "../handlers/services";
import type { Stage } from "../panes/embedded/stage";
import type { Dispatch } from "../rpc/dispatch";
import { removedLabels } from "../targets/target-files";
import { catchShortcuts, setAppMenu } from "./app-menu";
import { TrayAndShortcut } from "./at-hand";
import { openChat } from "./chat/open-chat";
import { addContextMenu } from "./context-menu";
import { saveDownloads } from "./downloads";
import { fileCalls } from "./file-calls";
import { commandUnderWay } from "./first-appearance";
import { notifyOfFailure } from "./flow-notifications";
import { createFrame } from "./frame";
import { eventSender, serveIpc } from "./ipc";
import { openOutside, routeLinks } from "./links";
import { notifyOfEndedJob, notifyOfLongReply } from "./notifications";
import { paneCalls } from "./pane-calls";
import { partText } from "./part-text";
import { askForPermissions } from "./permissions";
import { Placement } from "./placement";
import { Questions } from "./questions";
import { isReachable } from "./reachable";
import { UiSession, uiUrl } from "./ui-session";
import { WindowState } from "./window-state";

export { windowSchemes } from "./ui-session";

export interface WindowOptions {
  paths: HomePaths;
  stage: Stage;
  dispatch: Dispatch;
  events: Emitter<AppEvent>;
  unattended: Pick<Unattended, "offers" | "allow" | "forbid">;
  services: Services;
  /** The config that an open pane is running with. */
  configOf: (target: string) => TargetConfig | undefined;
  /** Whether an exchange or a job is running. */
  busy: () => boolean;
  /** Shuts the app down in good order. */
  quit: () => void;
  /** A command started the app, so the window appears without taking the keyboard. */
  background: boolean;
}

export interface AppWindow {
  /** Brings the window forward, with this target's pane in view. */
  show(target?: string): void;
  /** Asks the person. When the signal aborts, the question is withdrawn and the answer is `deny`. */
  approve(request: ApprovalRequest, signal: AbortSignal): Promise<Answer>;
  /** Saves the layout and hides the window. It comes before the panes close, so that they are remembered as open. */
  close(): void;
}

const reloadAfterMs = 1000;
/** Commands after which the site keeps the keyboard focus. Every other command moves it to our page. */
const keepsSiteFocus: CommandId[] = [
  "zoom_in",
  "zoom_out",
  "zoom_reset",
  "reload",
  "back",
  "new_chat",
  "stop",
  "blocks",
];

export function openWindow(options: WindowOptions): AppWindow {
  const { paths, stage, dispatch, events, configOf, busy, quit } = options;
  chooseLocale([process.env.AI_CLI_BRIDGE_LANGUAGE ?? "", ...app.getPreferredSystemLanguages()]);
  const state = new WindowState(join(paths.data, "window.json"));
  const ui = new UiSession();
  const window = createFrame(state, ui.session);
  const page = window.webContents;
  const placement = new Placement(window, stage);
  const send = eventSender(page);
  const questions = new Questions((open) => send({ type: "questions", questions: open }));
  const panes = new Map<string, PaneInfo>();
  const pasted = join(paths.cache, "pasted");
  const chat = openChat({ services: options.services, dispatch, state, send }, pasted);
  let { background } = options;
  let wanted: string | undefined;
  let closed = false;
  let unsaved = false;
  let quickAskWanted = false;

  function show(target?: string): void {
    if (closed) return;
    background = false;
    wanted = target;
    appear();
    if (window.isMinimized()) window.restore();
    window.show();
    send({ type: "show", target });
  }

  function run(command: CommandId): void {
    if (!keepsSiteFocus.includes(command)) page.focus();
    send({ type: "command", command });
  }

  async function requestQuit(): Promise<void> {
    if (questions.open.some(({ kind }) => kind === "quit")) return;
    if (!busy() && !unsaved) return quit();
    show();
    if ((await questions.ask({ kind: "quit", unsaved: unsaved && !busy() })) !== "deny") quit();
  }

  function showAndRun(command: CommandId): void {
    quickAskWanted = command === "quick_ask" && (!appeared || page.isLoading());
    show();
    run(command);
  }

  const atHand = new TrayAndShortcut(
    {
      show: () => show(),
      quickAsk: () => showAndRun("quick_ask"),
      jobs: () => showAndRun("jobs"),
      quit: () => void requestQuit(),
    },
    stage.parking === "hidden_windows",
  );
  atHand.apply(state.current.atHand);

  function rememberUrl(target: string, url: string | undefined): void {
    const { [target]: before, ...others } = state.current.urls;
    if (before !== url) state.update({ urls: url ? { ...others, [target]: url } : others });
  }

  function track(pane: PaneInfo): void {
    if (!placement.isWatched(pane.name)) notifyOfLongReply(panes.get(pane.name), pane, () => show(pane.name));
    panes.set(pane.name, pane);
    // Another page may be part of a sign-in, whose URL can hold a secret and works only once.
    const transcript = options.services.targets.find(pane.name)?.chat.page.transcript;
    const conversation = transcript?.siteId && transcript.hasPrompts ? transcript.url : undefined;
    const url = ["ready", "replying", "limit"].includes(pane.state) ? pane.url : conversation;
    if (url) rememberUrl(pane.name, configOf(pane.name)?.history ? url : undefined);
  }

  function setUpPaneView({ target, view }: { target: string; view: WebContentsView }): void {
    const contents = view.webContents;
    const inChat = () => ["ready", "replying", "limit"].includes(panes.get(target)?.state ?? "");
    routeLinks(contents, { window, config: () => configOf(target), inChat });
    askForPermissions(contents, questions);
    saveDownloads(contents, send);
    addContextMenu(contents, openOutside);
    catchShortcuts(contents, run);
    contents.on("focus", () => send({ type: "pane_focused", target }));
    contents.on("did-navigate", () => contents.setZoomFactor(state.current.zoom[target] ?? 1));
    contents.on("found-in-page", (_, { activeMatchOrdinal: match, matches }) =>
      send({ type: "found", target, match, matches }),
    );
  }

  const subscriptions = [
    stage.added.on(setUpPaneView),
    events.on((event) => {
      if (event.type === "pane") track(event.pane);
      if (event.type === "unattended_failure")
        notifyOfFailure(event, () => {
          show();
          send({ ...event, type: "show_failure" });
        });
      if (event.type === "job" && appeared && !window.isVisible())
        notifyOfEndedJob(event.job, () => showAndRun("jobs"));
      if (event.type === "pane_closed") {
        panes.delete(event.target);
        rememberUrl(event.target, undefined);
      }
      send(event);
    }),
  ];

  function close(): void {
    if (closed) return;
    closed = true;
    for (const unsubscribe of subscriptions) unsubscribe();
    questions.denyAll();
    state.flush();
    if (!window.isDestroyed()) window.hide();
  }

  serveIpc(page, dispatch, {
    ...paneCalls(stage, state),
    ...fileCalls(window, pasted),
    ...chat.calls,
    boot: () => {
      const { layout, theme, zoom } = state.current;
      return {
        ...chat.boot(),
        layout,
        theme,
        zoom,
        questions: questions.open,
        background,
        wanted,
        quickAsk: quickAskWanted,
        version: app.getVersion(),
      };
    },
    arrange: (places) => placement.arrange(places),
    snapshots: () => placement.snapshots(),
    saveLayout: (layout) => state.update({ layout }),
    setTheme: (theme) => {
      nativeTheme.themeSource = theme;
      state.update({ theme });
    },
    answer: ({ id, answer }) => questions.answer(id, answer),
    copy: (text) => clipboard.writeText(text),
    openLink: openOutside,
    preview: (html) => ui.addPreview(html),
    configParts: () => ({ ...partText }),
    isReachable,
    removedSites: () => removedLabels(paths),
    setUnsaved: (now) => void (unsaved = now),
    atHand: (chosen) => {
      if (chosen) {
        atHand.apply(chosen);
        state.update({ atHand: chosen });
      }
      return atHand.status;
    },
    showMenu: (at) => {
      // `popup` returns an object that IPC can't serialise, so it must not become this handler's result.
      Menu.getApplicationMenu()?.popup({ window, ...at });
    },
    requestQuit,
    flowOffers: () => options.unattended.offers(),
    allowFlow: (offer) => options.unattended.allow(offer),
    forbidFlow: (flow) => options.unattended.forbid(flow),
  });

  const load = () => void (closed || page.loadURL(uiUrl).catch(() => {}));
  ui.confine(page);
  addContextMenu(page, openOutside, false);
  setAppMenu(run);
  page.on("render-process-gone", () => {
    unsaved = false;
    setTimeout(load, reloadAfterMs);
  });
  window.on("close", (event) => {
    if (closed) return;
    event.preventDefault();
    if (atHand.status.tray) window.hide();
    else void requestQuit();
  });
  app.once("before-quit", close);
  let appeared = false;
  function appear(): void {
    if (appeared || closed) return;
    appeared = true;
    load();
    if (background) window.showInactive();
    else window.show();
    if (state.current.maximized) window.maximize();
    if (!background) page.focus();
  }
  if (background && stage.parking === "hidden_windows") void commandUnderWay(events).then(appear);
  else appear();

  return {
    show,
    close,
    approve(request, signal) {
      if (closed) return Promise.resolve("deny");
      appear();
      // Taking the keyboard could turn what the person is typing into an answer.
      if (!window.isFocused()) {
        window.showInactive();
        window.flashFrame(true);
      }
      return questions.ask({ kind: "approval", ...request }, signal);
    },
  };
}
