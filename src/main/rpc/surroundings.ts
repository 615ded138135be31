import { homePaths, type HomePaths } from "../../node/paths";
import type { TargetConfig } from "../../shared/config";
import { query } from "../observe/query";
import type { Services } from "../services";
import { targetName } from "../targets/target-name";
import type { AppWindow } from "../window/app-window";
import { belongsToSite } from "../window/link-rules";

/** What the guard rails need to know of the process that they run in. */
export interface Surroundings {
  paths: HomePaths;
  /** The target that a call means, if any. */
  nameOf(given: string | undefined): string | undefined;
  /** The config on disk, with no caller's overrides. */
  configOf(name: string): TargetConfig;
  /** The address in the target's pane, if that is open. */
  urlOf(name: string): string | undefined;
  /** The role and name of the element behind a ref. */
  elementOf?(name: string, ref: string, signal: AbortSignal): Promise<string | undefined>;
  /** Missing where there is no window to ask in. */
  approve?: AppWindow["approve"];
}

export function appSurroundings({ configs, targets, window }: Services): Surroundings {
  return {
    paths: configs.paths,
    nameOf: (given) => (given === undefined ? targets.current : targetName(given)),
    configOf: (name) => configs.load(name).config,
    urlOf: (name) => targets.find(name)?.chat.info.url,
    elementOf: async (name, ref, signal) => {
      const [element] = (await query(targets.require(name).chat.page.pane, { ref }, 1, signal)).matches;
      return element && `${element.role} ${JSON.stringify((element.name || element.text || "").slice(0, 80))}`;
    },
    approve: (request, signal) => window().approve(request, signal),
  };
}

export function windowless(): Surroundings {
  return {
    paths: homePaths(),
    nameOf: (given) => given,
    configOf: (name) => {
      throw new Error(`${name} has no pane in a process with no window`);
    },
    urlOf: () => undefined,
  };
}

export function onOrigins(address: string, config: TargetConfig): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  return [new URL(config.base_url).protocol, "https:"].includes(url.protocol) && belongsToSite(url, config);
}

/** The address in the target's pane, if that shows something other than the target's own site. */
export function strayUrl(surroundings: Surroundings, name: string): string | undefined {
  const url = surroundings.urlOf(name);
  if (!url || url === "about:blank" || url.startsWith("chrome-error:")) return undefined;
  return onOrigins(url, surroundings.configOf(name)) ? undefined : url;
}
