import type { Caller } from "../../../shared/caller";
import { BridgeError } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import { refuseDocument } from "../documents";
import { decodingFor } from "../input-file";
import { readPrompts, type Prompts } from "./plan";

/** Reads the input that a caller names, for a batch or for its check. */
export async function loadPrompts(
  { file, template, template_name: name, params = {}, encoding }: ParsedParams<"batch.check">,
  caller: Caller,
): Promise<Prompts> {
  if (name !== undefined && template !== undefined)
    throw new BridgeError("E014", "-T names a saved template and --template gives one as text. Use only one.");
  if (name === undefined && Object.keys(params).length > 0)
    throw new BridgeError("E014", "Values were given with -p, but no saved template. Name one with -T.");
  const decoding = decodingFor(caller, encoding);
  await refuseDocument(file);
  if (name === undefined) return readPrompts(file, template, decoding);
  return (await import("./template-rows")).readTemplatePrompts(file, name, params, decoding);
}
