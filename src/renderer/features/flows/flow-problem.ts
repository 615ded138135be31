import type { Failure } from "../../../shared/errors";
import { explain } from "../../kit/problem";
import { text } from "./text";

/** Why a step or a run failed. An error's code says little in a flow, so it is worded only where the cause is known. */
export function flowProblem(error: Failure): string {
  const message = error.message.replace(/^.*?\.ya?ml(, line \d+)?: /i, "").replace(/ Candidates:.*/s, "");
  const { lead, detail } = explain({ ...error, message, details: { ...error.details, file: undefined } });
  const hasOwnWords = error.details?.cause !== undefined || error.code === "E011";
  return [hasOwnWords || !detail ? lead : text.runs.failed, detail].join(" ").trim();
}
