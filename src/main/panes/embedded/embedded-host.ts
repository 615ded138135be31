import { session, WebContentsView, type Session } from "electron";
import { Emitter } from "../../../node/emitter";
import { withoutSecrets } from "../../targets/log";
import type { Host, HostedPage, PageRequest } from "../host";
import { builtinScheme, serveBuiltin } from "./builtin-sites";
import type { CookieKey } from "./cookie-key";
import { DebuggerSessions } from "./debugger-sessions";
import { watchMoves } from "./page-moves";
import type { Stage } from "./stage";
import { paneTimings } from "../timings";

/** Runs each site in a sandboxed view of our window, on a persistent partition of its own. */
export class EmbeddedHost implements Host {
  private readonly partitions = new Map<string, Session>();
  /** For a profile whose folder has been deleted in this run, the spelling of its path to use next. */
  private readonly spellings = new Map<string, string>();

  constructor(
    private readonly stage: Stage,
    private readonly cookieKey: CookieKey,
  ) {
    // Electron warns of each failed load with its whole address, and the app's stderr is kept in a file.
    process.removeAllListeners("warning").on("warning", ({ message }) => console.warn(withoutSecrets(message)));
  }

  async open({ config, profile, outOfSight }: PageRequest): Promise<HostedPage> {
    this.cookieKey.require();
    const partition = this.partition(profile, config.throwaway);
    if (
      config.base_url.startsWith(`${builtinScheme.scheme}:`) &&
      !partition.protocol.isProtocolHandled(builtinScheme.scheme)
    ) {
      partition.protocol.handle(builtinScheme.scheme, serveBuiltin);
    }
    const view = new WebContentsView({
      // No preload: a site's process has no channel of ours at all.
      webPreferences: {
        session: partition,
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
        backgroundThrottling: false,
        focusOnNavigation: false,
      },
    });
    const contents = view.webContents;
    const events: HostedPage["events"] = new Emitter();
    const sessions = new DebuggerSessions(contents);
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.on("will-prevent-unload", (event) => event.preventDefault());
    contents.on("render-process-gone", () => events.emit("crashed"));
    contents.once("destroyed", () => {
      this.stage.remove(view);
      events.emit("closed");
    });
    let handsOff = false;
    const attach = () => {
      if (handsOff || contents.isDestroyed() || contents.isCrashed() || contents.debugger.isAttached()) return;
      sessions.attach();
      events.emit("reattached");
    };
    // DevTools takes the debugger away.
    contents.debugger.on("detach", () => setTimeout(attach, paneTimings.reattach));
    this.stage.add(view, outOfSight ? undefined : config.name);
    // The debugger gets no answers until the view has a process.
    await contents.loadURL("about:blank");
    sessions.attach();

    const flush = async () => {
      partition.flushStorageData();
      await partition.cookies.flushStore();
    };
    const rendererPid = () => (contents.isDestroyed() ? null : contents.getOSProcessId() || null);
    return {
      session: sessions.page,
      events,
      frameSession: (frameId) => sessions.frame(frameId),
      rendererPid,
      kill: () => {
        const pid = rendererPid();
        // A stopped process would never act on a request to crash.
        if (pid) process.kill(pid, "SIGKILL");
      },
      revive: async () => {
        // An attached debugger can navigate a crashed page. Going by way of a blank one often loses that navigation.
        if (contents.debugger.isAttached()) return;
        await contents.loadURL("about:blank");
        attach();
      },
      flush,
      detachable: {
        moved: watchMoves(contents),
        detach: () => {
          handsOff = true;
          if (!contents.isDestroyed() && contents.debugger.isAttached()) contents.debugger.detach();
        },
        attach: () => {
          handsOff = false;
          attach();
        },
        navigate: (to) => {
          if (to === "back") contents.navigationHistory.goBack();
          else if (to === "reload") contents.reload();
          // A page that fails to load is reported as a move.
          else contents.loadURL(to.url).catch(() => {});
          return to !== "back";
        },
      },
      close: async () => {
        await flush();
        if (contents.isDestroyed()) return;
        this.stage.remove(view);
        contents.close();
      },
    };
  }

  async forget(profile: string): Promise<void> {
    const partition = this.partition(profile);
    await partition.clearData();
    await partition.clearAuthCache();
    if (!partition.isPersistent()) this.partitions.delete(profile);
  }

  /**
   * Electron keeps a path's session until the app ends, and that session would go on writing to the deleted files. It
   * tells paths apart by their spelling, so a site that is added again gets a new session by way of `profile/.`.
   */
  async release(profile: string): Promise<void> {
    await this.partitions.get(profile)?.cookies.flushStore();
    this.partitions.delete(profile);
    this.spellings.set(profile, `${this.spellings.get(profile) ?? profile}/.`);
  }

  /** Chromium goes on writing to a partition's folder for as long as it runs, so a throw-away one stays in memory. */
  private partition(profile: string, throwaway = false): Session {
    let partition = this.partitions.get(profile);
    if (partition) return partition;
    partition = throwaway
      ? session.fromPartition(crypto.randomUUID())
      : session.fromPath(this.spellings.get(profile) ?? profile);
    // Until it has handlers, a partition grants everything.
    partition.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
    partition.setPermissionCheckHandler(() => false);
    // The spellchecker would download dictionaries.
    partition.setSpellCheckerEnabled(false);
    partition.setSpellCheckerLanguages([]);
    this.partitions.set(profile, partition);
    return partition;
  }
}
