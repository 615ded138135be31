import type { Env } from "../../node/paths";
import { noStartPage, type TargetConfig } from "../../shared/config";
import { BridgeError, toBridgeError, type Failure } from "../../shared/errors";
import type { PaneState } from "../../shared/methods/panes";
import { presetMethods } from "../../shared/methods/presets";
import type { TargetInfo, targetMethods } from "../../shared/methods/targets";
import type { Call, Handlers } from "../rpc/handler";
import { isChat } from "../targets/app-targets";
import type { Configs } from "../targets/configs";
import { allPass, configChecks, permissionChecks, runtimeChecks } from "../targets/setup-checks";
import { copyTarget, markInUse, removeTarget } from "../targets/target-files";
import { targetName } from "../targets/target-name";
import { verifyRecords } from "../targets/verify-records";
import { onDemand } from "./on-demand";
import type { Services } from "./services";

interface PaneHooks {
  stateOf: (name: string) => PaneState | undefined;
  changed: (name: string) => void;
}

/** The methods that need no window, so they work with the app closed too. */
export function setupHandlers(
  configs: Configs,
  { stateOf, changed }: PaneHooks,
): Handlers<"targets" | "init" | "config.get" | "config.set" | "doctor.startup" | keyof typeof presetMethods> {
  const secureHome = (call: Call) =>
    configs.secureHome().forEach((message) => call.progress({ type: "warning", message }));
  function attempt(name: string, env: Env): { config?: TargetConfig; error?: Failure } {
    try {
      return configs.load(name, env);
    } catch (error) {
      return { error: toBridgeError(error).toJSON() };
    }
  }
  return {
    ...onDemand(presetMethods, async () => (await import("./presets")).presetHandlers(configs, changed)),
    targets: (_, { env }) => {
      const configured = configs.configured();
      return configs.names().map((name): TargetInfo => {
        const { config, error } = attempt(name, env);
        const source = configured.includes(name) ? "config" : "preset";
        const record = verifyRecords(configs.paths).read(name);
        return {
          name,
          label: config?.label ?? name,
          source,
          extends: config?.extends,
          base_url: config?.base_url === noStartPage ? undefined : config?.base_url,
          app:
            config?.host === "app"
              ? { runs: config.app?.command?.join(" ") ?? config.app?.address ?? "", chat: isChat(config) }
              : undefined,
          state: stateOf(name) ?? "closed",
          verified: record?.base_url === config?.base_url ? record?.verified : undefined,
          error,
        };
      });
    },
    init: (params, call) => {
      const name = targetName(params.target);
      secureHome(call);
      const copied = params.copy !== undefined && copyTarget(configs, targetName(params.copy), name);
      const created = configs.create(name, params.extends) || copied;
      if (created && params.label) configs.write(name, { ...configs.own(name), label: params.label });
      if (created) changed(name);
      const needs_editing = Boolean(attempt(name, {}).error);
      return { name, config_path: configs.path(name), profile_path: configs.profile(name), created, needs_editing };
    },
    "config.get": ({ target }, { env }) => {
      const name = targetName(target);
      const { config, error } = attempt(name, env);
      return { path: configs.path(name), own: configs.own(name), effective: config, error };
    },
    "config.set": ({ target, config }, call) => {
      const name = targetName(target);
      secureHome(call);
      configs.save(name, config);
      changed(name);
      return { path: configs.path(name) };
    },
    "doctor.startup": ({ target }, { env }) => {
      const checks = [...runtimeChecks(env), ...permissionChecks(configs), ...configChecks(configs, target, env)];
      return { ok: allPass(checks), checks };
    },
  };
}

export function targetHandlers({
  targets,
  configs,
  hosts,
  events,
}: Services): Handlers<keyof typeof targetMethods | keyof typeof presetMethods | "doctor.startup"> {
  async function signOut(given: string): Promise<string> {
    const name = targetName(given);
    // `own` throws for an unknown name. A known target's config is not read, so a broken one can still sign out.
    if (!configs.names().includes(name)) configs.own(name);
    await targets.close(name);
    for (const host of Object.values(hosts)) await host.forget(configs.profile(name));
    return name;
  }
  const setup = setupHandlers(configs, {
    stateOf: (name) => targets.find(name)?.chat.info.state,
    changed: (name) => {
      // Undoing the fix that made a target takes that target away.
      if (!configs.names().includes(name)) void targets.close(name).catch(() => {});
      else if (targets.find(name) && !configChecks(configs, name, {}).some(({ status }) => status === "error"))
        targets.require(name, { env: {}, progress: () => {} });
      events.emit({ type: "targets_changed" });
    },
  });
  targets.created.on(({ name }) => markInUse(configs.paths, name));
  return {
    ...setup,
    sign_out: async ({ target }) => {
      if (targets.isApp(targetName(target)))
        throw new BridgeError("E014", `${target} is a desktop app, which keeps its own data. Sign out in its window.`);
      await signOut(target);
      return {};
    },
    remove: async ({ target }, call) => {
      const name = await signOut(target);
      const label = (await setup.targets({}, call)).find((one) => one.name === name)?.label ?? name;
      for (const host of Object.values(hosts)) await host.release?.(configs.profile(name));
      removeTarget(configs, name, label);
      events.emit({ type: "targets_changed" });
      return {};
    },
  };
}
