import { readdirSync } from "node:fs";
import { abortable, eventually, sleep } from "../../../node/deadline";
import type { TargetConfig } from "../../../shared/config";
import { BridgeError } from "../../../shared/errors";
import { withoutUrlSecrets } from "../../targets/log";
import type { Host, HostedPage, PageRequest } from "../host";
import { AppPage } from "./app-page";
import { attach } from "./attach";
import type { CdpConnection } from "./cdp-connection";
import { planLaunch } from "./launch-plan";
import { StartedApp } from "./started-app";
import { appTimings } from "./timings";
import { WindowList, type ListedWindow } from "./window-list";

/** Works a desktop app built on Electron: one that it starts and ends, or one that the person runs for debugging. */
export class AppHost implements Host {
  async open({ config, profile, signal: deadline }: PageRequest): Promise<HostedPage> {
    const { name, app = {}, throwaway } = config;
    const context = { env: process.env, isRoot: process.getuid?.() === 0, ...(throwaway && { profile }) };
    const started = app.command && new StartedApp(name, planLaunch(app.command, app, context));
    const signal = started ? AbortSignal.any([deadline, started.ended]) : deadline;
    let connection: CdpConnection | undefined;
    /** The app's windows. It stays undefined until the app has answered the debugger. */
    let seen: ListedWindow[] | undefined;
    try {
      connection = await (started ? started.connect(signal) : attach(name, app.address ?? "", signal));
      const list = new WindowList(connection);
      const page = new AppPage({ connection, list, windowUrl: app.window_url, process: started });
      const showMainWindow = async () => {
        seen = await list.all();
        const window = await list.main(app.window_url);
        // A splash screen may close just as it is chosen.
        return (
          window &&
          page.show(window).then(
            () => true,
            () => false,
          )
        );
      };
      await abortable(eventually(Infinity, signal, showMainWindow), signal);
      if (throwaway) await requireUseOf(profile, name, signal);
      return page;
    } catch (error) {
      // If the connection has closed, the process is probably ending, and its exit code makes the better error.
      const disconnected = !(error instanceof BridgeError) || error.reason === "page_changed";
      if (started && disconnected) await sleep(config.timeouts.browser_launch * 1000, signal).catch(() => {});
      const explained = disconnected || error === deadline.reason ? started?.ended.reason : error;
      await started?.end(seen && connection);
      connection?.close();
      throw explained ?? (seen ? noWindow(config, seen) : noAnswer(config, started));
    }
  }

  /** An app keeps its data where it likes, so there is none of ours to delete. */
  async forget(): Promise<void> {}
}

/** An app can choose its data folder itself, and would then be using the person's real data. */
async function requireUseOf(profile: string, name: string, signal: AbortSignal): Promise<void> {
  if (await eventually(appTimings.writesProfile, signal, () => readdirSync(profile).length > 0)) return;
  throw new BridgeError(
    "E003",
    `${name} ignores --user-data-dir, so it can't have a throw-away profile. Open it without one, or give it another data folder in its own way.`,
  );
}

function noAnswer({ name, timeouts }: TargetConfig, started: StartedApp | undefined): BridgeError {
  return new BridgeError(
    "E002",
    `${name} did not answer the debugger. It may forbid debugging, or not be built on Electron, and then it can't be a target. If it needs over ${timeouts.browser_launch} s to start, raise timeouts.browser_launch; if a launcher starts it, set app.debugging to "port".${started?.quotedOutput ?? ""}`,
  );
}

function noWindow({ name, app, timeouts }: TargetConfig, seen: ListedWindow[]): BridgeError {
  const addresses = seen.map(({ url }) => withoutUrlSecrets(url)).join(", ");
  return new BridgeError(
    "E002",
    app?.window_url && seen.length > 0
      ? `None of ${name}'s windows matches app.window_url (${app.window_url}). They show ${addresses}. Correct the pattern.`
      : `${name} showed no window within ${timeouts.browser_launch} s. Open one in it, or raise timeouts.browser_launch.`,
  );
}
