import { query } from "../observe/query";
import type { PolicyContext } from "../policy/context";
import { expandTargets } from "../targets/groups";
import { targetName } from "../targets/target-name";
import type { Services } from "./services";

/** The running app, as the guard rails see it. */
export function appPolicyContext({ configs, targets, window }: Services): PolicyContext {
  return {
    paths: configs.paths,
    nameOf: (given) => (given === undefined ? targets.current : targetName(given)),
    expand: (names) => expandTargets(configs, names),
    configOf: (name) => configs.load(name).config,
    urlOf: (name) => targets.find(name)?.chat.info.url,
    elementOf: async (name, ref, signal) => {
      const [element] = (await query(targets.require(name).chat.page.pane, { ref }, 1, signal)).matches;
      return element && `${element.role} ${JSON.stringify((element.name || element.text || "").slice(0, 80))}`;
    },
    approve: (request, signal) => window().approve(request, signal),
  };
}
