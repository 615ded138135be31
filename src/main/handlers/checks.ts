import { homePaths } from "../../node/paths";
import { BridgeError } from "../../shared/errors";
import { loadFlowRows, loadPrompts } from "../jobs/batch/load-prompts";
import { readScripts } from "../jobs/flows/read-scripts";
import { checkedOnly } from "../jobs/flows/run-flows";
import type { Call, Handlers } from "../rpc/handler";
import { Configs } from "../targets/configs";
import { targetName } from "../targets/target-name";

export const checkBatch: Handlers["batch.check"] = async (params, call) => {
  const { flow } = params;
  // A flow that names no target is given one by the batch itself.
  const checkTarget = (name: string | undefined) => name && new Configs(homePaths()).load(targetName(name), call.env);
  const rows = flow
    ? (await loadFlowRows({ ...params, flow }, [undefined], checkTarget, call)).tasks
    : (await loadPrompts(params, call)).rows;
  return rows.map(({ number, prompt, attach }) => ({ row: number, prompt, attach }));
};

/**
 * `run --check` while the app is closed, when targets are known only from their configs and none is the current one.
 */
export function checkFlows(configs: Configs): Handlers["run"] {
  const config = (name: string | undefined, { env }: Pick<Call, "env">) => {
    if (name === undefined) throw new BridgeError("app_not_running", "No target is open. Choose one with -t.");
    return configs.load(targetName(name), env).config;
  };
  return async (params, call) => {
    if (!params.check) throw new BridgeError("app_not_running", "A flow runs only in the app. Start it, then retry.");
    return checkedOnly(await readScripts(params, { config }, call));
  };
}
