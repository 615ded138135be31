import { BridgeError } from "../../shared/errors";
import type { presetMethods } from "../../shared/methods/presets";
import type { Handlers } from "../rpc/handler";
import { splitUnknown } from "../targets/config-rules";
import type { Configs } from "../targets/configs";
import { exportFix } from "../targets/fixes/export-fix";
import { InstalledFixes } from "../targets/fixes/installed-fixes";
import { readFix } from "../targets/fixes/read-fix";
import { targetName } from "../targets/target-name";

export function presetHandlers(
  configs: Configs,
  changed: (name: string) => void,
): Handlers<keyof typeof presetMethods> {
  const fixes = new InstalledFixes(configs);
  return {
    "presets.export": ({ target }) => exportFix(configs, target),
    "presets.preview": async ({ source, target }, call) => {
      const fix = await readFix(source, call);
      const named = target ?? fix.ai_target ?? fix.extends;
      if (typeof named !== "string") throw new BridgeError("E014", `${source} names no target. Choose one with -t.`);
      const { unknown } = splitUnknown(fix);
      if (unknown.length > 0)
        call.progress({ type: "warning", message: `${source} has unknown fields, left out: ${unknown.join(", ")}.` });
      return { ...fixes.preview(targetName(named), fix, source), fix };
    },
    "presets.install": ({ target, fix, allow }) => {
      configs.prepareHome();
      const outcome = fixes.install(targetName(target), fix, allow);
      changed(outcome.target);
      return outcome;
    },
    "presets.undo": ({ target }) => {
      const outcome = fixes.undo(targetName(target));
      changed(outcome.target);
      return outcome;
    },
  };
}
