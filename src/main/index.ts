import { rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { app, protocol, safeStorage, session } from "electron";
import { noDisplay } from "../node/display";
import { Emitter } from "../node/emitter";
import { isInstalledBundle } from "../node/installation";
import { homePaths } from "../node/paths";
import { makePrivateFolder } from "../node/private-files";
import { errorCodes, toBridgeError } from "../shared/errors";
import type { AppEvent } from "../shared/events";
import { openArchive } from "./archive/archive";
import { KeptMirrors } from "./archive/mirror/kept-mirrors";
import { OpenTargets } from "./sessions/open-targets";
import { createHandlers } from "./handlers";
import { Jobs } from "./jobs/jobs";
import { Rounds } from "./jobs/rounds/rounds";
import { AppHost } from "./panes/app/app-host";
import { BrowserHost } from "./panes/browser/browser-host";
import { builtinScheme } from "./panes/embedded/builtin-sites";
import { CookieKey } from "./panes/embedded/cookie-key";
import { EmbeddedHost } from "./panes/embedded/embedded-host";
import { Stage } from "./panes/embedded/stage";
import { featuresToDisable } from "./panes/chromium-features";
import { createDispatch } from "./rpc/dispatch";
import { listen } from "./rpc/socket-server";
import { appPolicyContext } from "./handlers/policy-context";
import type { Services } from "./handlers/services";
import { Unattended } from "./handlers/unattended";
import { Sessions } from "./sessions/sessions";
import { prepareShutdown } from "./shutdown";
import { Configs } from "./targets/configs";
import { logError, logIfUnexpected } from "./targets/error-log";
import { Vault } from "./vault/vault";
import { openWindow, windowSchemes } from "./window/app-window";

async function start(): Promise<void> {
  if (app.commandLine.hasSwitch("headless") || app.commandLine.getSwitchValue("ozone-platform") === "headless")
    throw noDisplay();
  const disabled = [app.commandLine.getSwitchValue("disable-features"), ...featuresToDisable(process.versions.chrome)];
  app.commandLine.appendSwitch("disable-features", disabled.filter(Boolean).join());
  const paths = homePaths();
  const configs = new Configs(paths);
  configs.prepareHome();
  makePrivateFolder(paths.electron);
  app.setPath("userData", paths.electron);
  app.setPath("crashDumps", paths.electron);
  if (!app.requestSingleInstanceLock()) return app.exit(0);
  // A run that was killed could not delete its throw-away profiles.
  rmSync(paths.throwaway, { recursive: true, force: true, maxRetries: 5 });
  const cookieKey = new CookieKey(join(paths.data, "cookie-key.json"), isInstalledBundle(), safeStorage);
  if (cookieKey.store) app.commandLine.appendSwitch("password-store", cookieKey.store);
  protocol.registerSchemesAsPrivileged([builtinScheme, ...windowSchemes]);
  // Parked panes have windows too, so only the main window's own closing quits.
  app.on("window-all-closed", () => {});
  await app.whenReady();
  session.defaultSession.setSpellCheckerLanguages([]);

  const events = new Emitter<AppEvent>();
  const jobs = new Jobs(events);
  const stage = new Stage(
    app.commandLine.getSwitchValue("ozone-platform") === "wayland" ? "main_window" : "hidden_windows",
  );
  const warn = (message: string) => console.warn(message);
  const parts = {
    configs,
    events,
    archive: openArchive({ paths, jobs, events, warn }),
    hosts: { embedded: new EmbeddedHost(stage, cookieKey), browser: new BrowserHost(), app: new AppHost() },
  };
  const targets = new OpenTargets(parts);
  targets.created.on(() => parts.archive.warmUp());
  const rounds = new Rounds(targets, jobs, paths.bundles);
  const sessions = new Sessions(parts.archive.jobStore);
  const vault = new Vault(paths);
  vault.changed.on(() => events.emit({ type: "vault_changed" }));
  jobs.keepIn(parts.archive.jobStore);
  const mirrors = new KeptMirrors(paths, parts.archive, events);
  mirrors.follow();
  const quit = prepareShutdown({
    graceful: async () => {
      unattended.stop();
      window.close();
      jobs.interrupt();
      (await server).close();
      await targets.closeAll();
      mirrors.close();
      await jobs.drain();
      await parts.archive.close();
    },
    always: () => targets.releaseLocks(),
  });
  const unattended = new Unattended({ ...parts, targets }, (request) => dispatch(request));
  const services: Services = {
    ...parts,
    targets,
    jobs,
    mirrors,
    rounds,
    sessions,
    vault,
    unattended,
    quit,
    window: () => window,
  };
  const dispatch = createDispatch(createHandlers(services), appPolicyContext(services));
  const server = listen(paths.socket, dispatch);
  const window = openWindow({
    paths,
    stage,
    dispatch,
    events,
    unattended,
    quit,
    services,
    configOf: (name) => targets.find(name)?.chat.page.config,
    busy: () => targets.busy || jobs.busy,
    background: app.commandLine.hasSwitch("background"),
  });
  app.on("second-instance", (_, argv) => argv.includes("--background") || window.show());
  await server;
  unattended.start();
}

// Electron's own handler would stop everything behind a dialog.
process.on("uncaughtException", (error) => logError(error, "uncaughtException"));
process.on("unhandledRejection", (error) => logError(error, "unhandledRejection"));

start().catch((thrown: unknown) => {
  logIfUnexpected(thrown, "start");
  // The command that started the app reads this line.
  const { code, message } = toBridgeError(thrown);
  writeSync(2, `${code} ${message}\n`);
  app.exit(errorCodes[code].exit);
});
