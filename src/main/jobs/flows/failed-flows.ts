import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { homePaths } from "../../../node/paths";
import { writePrivateFile } from "../../../node/write-file";
import { BridgeError } from "../../../shared/errors";
import type { FlowResult } from "../../../shared/methods/flows";
import { structured } from "./lists";

const listPath = () => join(homePaths().cache, "failed-flows.json");

/** Each flow that didn't pass in its latest run, with the folder in which that run was started. */
function readFailed(): Record<string, string> {
  const path = listPath();
  if (!existsSync(path)) return {};
  const failed = z.record(z.string(), z.string()).safeParse(structured(readFileSync(path, "utf8"))).data;
  if (failed) return failed;
  throw new BridgeError(
    "E014",
    `${path} is damaged, so it is unknown which flows failed. Delete it, and run them all.`,
  );
}

/** A flow that was skipped, after `--bail` or a cancel, has yet to pass, so it counts as failed. */
export function noteOutcomes(flows: FlowResult[], cwd = ""): void {
  const before = readFailed();
  const failed = new Map(Object.entries(before));
  for (const { file, status } of flows) {
    if (status === "passed") failed.delete(file);
    else failed.set(file, cwd);
  }
  const now = JSON.stringify(Object.fromEntries([...failed].filter(([file]) => existsSync(file))));
  if (now !== JSON.stringify(before)) writePrivateFile(listPath(), now);
}

/** Those of the files that failed last time. With no files, the flows that failed in runs started in this folder. */
export function lastFailed(files: string[], cwd: string | undefined): string[] {
  const failed = readFailed();
  // A path that names nothing is left in, to be reported as missing.
  if (files.length > 0) return files.filter((file) => Object.hasOwn(failed, file) || !existsSync(file));
  return Object.keys(failed).filter((file) => failed[file] === cwd && existsSync(file));
}
