import type { Caller } from "../../../shared/caller";
import { BridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import type { FlowContext } from "../flows/read-flow";
import { decodingFor } from "../input-file";
import { openInput } from "./batch-input";
import { readPrompts, type Prompts } from "./plan";

type InputParams = ParsedParams<"batch.check">;

/** Reads the input that a caller names, for a batch or for its check. */
export async function loadPrompts(given: InputParams, caller: Caller): Promise<Prompts> {
  const { template, template_name: name, params = {} } = given;
  if (name !== undefined && template !== undefined)
    throw new BridgeError("E014", "-T names a saved template and --template gives one as text. Use only one.");
  if (name === undefined && Object.keys(params).length > 0)
    throw new BridgeError("E014", "Values were given with -p, but no saved template. Name one with -T.");
  const decoding = decodingFor(caller, given.encoding);
  const input = await openInput(given, decoding);
  if (name === undefined) return readPrompts(input, template);
  return (await import("./template-rows")).readTemplatePrompts(input, name, params, decoding);
}

/** As `loadPrompts`, for a batch that runs a flow on each of these targets. One with no name is the flow's own. */
export async function loadFlowRows(
  given: InputParams & { flow: string },
  targets: (string | undefined)[],
  checkTarget: FlowContext["checkTarget"],
  caller: Caller,
) {
  if ((given.template ?? given.template_name) !== undefined)
    throw new BridgeError("E014", "A flow has its own prompts. Leave out --template and -T, or --flow.");
  const decoding = decodingFor(caller, given.encoding);
  const input = await openInput(given, decoding);
  const checked = new Set<string | undefined>();
  const checkOnce = (name: string | undefined) => {
    if (!checked.has(name)) checkTarget(name);
    checked.add(name);
  };
  const { readFlowRows } = await import("./flow-rows");
  return readFlowRows(input, given.flow, targets, { vars: given.params ?? {}, decoding, checkTarget: checkOnce });
}
