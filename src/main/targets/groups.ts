import { existsSync } from "node:fs";
import { BridgeError } from "../../shared/errors";
import { isChat } from "./app-targets";
import type { Configs } from "./configs";
import { targetName } from "./target-name";

/**
 * The targets that some names mean, each once. A target's own name comes first; then `all`, which is every target that
 * has been set up or opened, and then any name in a config's `groups`. Any other name is left for its config to refuse.
 */
export function expandTargets(configs: Configs, given: string[]): string[] {
  const known = configs.names();
  const membersOf = (name: string) => {
    if (known.includes(name)) return [name];
    if (name === "all") return inUse(configs);
    const members = configs.configured().filter((target) => groupsOf(configs, target).includes(name));
    return members.length > 0 ? members : [name];
  };
  return [...new Set(given.map(targetName).flatMap(membersOf))];
}

function inUse(configs: Configs): string[] {
  const configured = configs.configured();
  const opened = (name: string) => existsSync(configs.profile(name)) && !isDemo(configs, name);
  const names = configs
    .names()
    .filter((name) => (configured.includes(name) ? takesPrompts(configs, name) : opened(name)));
  if (names.length > 0) return names;
  throw new BridgeError("E014", "No target has been set up yet, so `all` names none. Run `ai-cli-bridge open TARGET`.");
}

function takesPrompts(configs: Configs, name: string): boolean {
  try {
    return isChat(configs.load(name).config);
  } catch {
    // A target whose config is broken is reported, and not passed over.
    return true;
  }
}

const isDemo = (configs: Configs, name: string) => configs.load(name).config.base_url.startsWith("builtin:");

/** The file is read as it is, so that a target with a fault elsewhere in its config is reported and not passed over. */
function groupsOf(configs: Configs, target: string): string[] {
  try {
    return [configs.own(target).groups].flat().flatMap((name) => (typeof name === "string" ? [targetName(name)] : []));
  } catch {
    return [];
  }
}
