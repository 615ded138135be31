import { homePaths, type HomePaths } from "../../node/paths";
import type { TargetConfig } from "../../shared/config";
import type { Answer, ApprovalRequest } from "../../shared/window";
import type { OwnPanes } from "../sessions/open-targets";
import { belongsToSite } from "../targets/site-hosts";

/** What the guard rails need to know of the process that they run in. */
export interface PolicyContext {
  paths: HomePaths;
  /** The target that a call means, if any. */
  nameOf(given: string | undefined): string | undefined;
  /** The targets that these names, which may be groups, mean. */
  expand?(names: string[]): string[];
  /** The config on disk, with no caller's overrides. */
  configOf(name: string): TargetConfig;
  /** The address in the target's pane, if that is open. */
  urlOf(name: string): string | undefined;
  /** The role and name of the element behind a ref. */
  elementOf?(name: string, ref: string, signal: AbortSignal): Promise<string | undefined>;
  /** The same, for a caller that has background panes in place of the person's. */
  inPanes?(panes: OwnPanes): PolicyContext;
  /** The archived conversation with this id. */
  conversationOf?(id: string, signal: AbortSignal): Promise<{ title: string; target: string }>;
  /** Missing where there is no window to ask in. */
  approve?: (request: ApprovalRequest, signal: AbortSignal) => Promise<Answer>;
}

/** For the archive and setup hosts, which have no window and no panes. */
export function windowlessContext(): PolicyContext {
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
export function strayUrl(context: PolicyContext, name: string): string | undefined {
  const url = context.urlOf(name);
  if (!url || url === "about:blank" || url.startsWith("chrome-error:")) return undefined;
  return onOrigins(url, context.configOf(name)) ? undefined : url;
}
