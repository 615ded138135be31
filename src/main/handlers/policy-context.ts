import { query } from "../observe/query";
import type { PolicyContext } from "../policy/context";
import type { OwnPanes } from "../sessions/open-targets";
import { expandTargets } from "../targets/groups";
import { targetName } from "../targets/target-name";
import type { Services } from "./services";

/** The running app, as the guard rails see it. */
export function appPolicyContext(services: Services, panes?: OwnPanes): PolicyContext {
  const { archive, configs, targets, window } = services;
  return {
    inPanes: (own) => appPolicyContext(services, own),
    paths: configs.paths,
    nameOf: (given) => (given === undefined ? targets.current : targetName(given)),
    expand: (names) => expandTargets(configs, names),
    configOf: (name) => {
      const { config } = configs.load(name);
      return targets.find(config.name)?.chat.page.asRunning(config) ?? config;
    },
    urlOf: (name) => (panes?.get(name) ?? targets.find(name)?.chat)?.info.url,
    elementOf: async (name, ref, signal) => {
      const { page } = panes?.get(name) ?? targets.require(name).chat;
      const [element] = (await query(page.pane, { ref }, 1, signal)).matches;
      return element && `${element.role} ${JSON.stringify((element.name || element.text || "").slice(0, 80))}`;
    },
    conversationOf: (id, signal) => archive.show(id, { signal, progress: () => {} }),
    approve: (request, signal) => window().approve(request, signal),
  };
}
