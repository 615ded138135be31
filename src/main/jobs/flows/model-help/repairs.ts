import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { applyPatch, createPatch, FILE_HEADERS_ONLY, parsePatch, reversePatch } from "diff";
import { homePaths } from "../../../../node/paths";
import { writePrivateFile } from "../../../../node/write-file";
import { BridgeError } from "../../../../shared/errors";
import type { ParsedParams } from "../../../../shared/methods";
import { flowRepairsSchema, type FlowRepair } from "../../../../shared/methods/model-help";
import { hashOf } from "../../../archive/store/file-store";
import { inputError } from "../../input-file";
import { FlowFile } from "./flow-file";

const recordOf = (file: string) =>
  join(homePaths().data, "flow-repairs", `${hashOf(realpathSync(file)).slice(0, 16)}.json`);

export const diffOf = ({ path, text }: FlowFile, changed: string) =>
  createPatch(basename(path), text, changed, undefined, undefined, { context: 1, headerOptions: FILE_HEADERS_ONLY });

export function repairsOf(file: string): FlowRepair[] {
  const record = recordOf(file);
  if (!existsSync(record)) return [];
  const text = readFileSync(record, "utf8");
  try {
    return flowRepairsSchema.parse(JSON.parse(text));
  } catch {
    throw new BridgeError("E010", `${record}, the record of this flow's repairs, is damaged. Delete it, then retry.`);
  }
}

/** The record is written first, so that no change is ever without one. */
function saveWithRecord(flow: FlowFile, text: string, before: FlowRepair[], after: FlowRepair[]): void {
  const write = (repairs: FlowRepair[]) => writePrivateFile(recordOf(flow.path), JSON.stringify(repairs, null, 2));
  write(after);
  try {
    flow.save(text);
  } catch (error) {
    write(before);
    throw error;
  }
}

export function applyRepair({
  file,
  encoding,
  line,
  hints,
  digest,
  helper,
}: ParsedParams<"flow_repair.apply">): FlowRepair {
  const flow = new FlowFile(file, encoding);
  if (flow.digest !== digest)
    throw inputError(file, undefined, "it has changed since the repair was proposed. Run it again.");
  const text = flow.withHints(line, hints);
  const repair = { time: new Date().toISOString(), line, helper, diff: diffOf(flow, text) };
  const earlier = repairsOf(file);
  saveWithRecord(flow, text, earlier, [...earlier, repair]);
  return repair;
}

/** What the person has changed elsewhere in the flow since then stays. */
export function undoRepair({ file, encoding }: ParsedParams<"flow_repair.undo">): FlowRepair {
  const flow = new FlowFile(file, encoding);
  const repairs = repairsOf(file);
  const latest = repairs.findLast(({ undone_at }) => !undone_at);
  if (!latest) throw inputError(file, undefined, "it has no repair to undo.");
  const [patch] = parsePatch(latest.diff);
  const text = patch && applyPatch(flow.text, reversePatch(patch));
  if (typeof text !== "string")
    throw inputError(
      file,
      latest.line,
      "the repaired step has been edited since. See what it was with `run --repairs`.",
    );
  const undone = { ...latest, undone_at: new Date().toISOString() };
  saveWithRecord(flow, text, repairs, repairs.with(repairs.indexOf(latest), undone));
  return undone;
}
