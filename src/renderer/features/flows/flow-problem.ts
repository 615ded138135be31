import type { Failure } from "../../../shared/errors";
import { flowFaultText } from "../../kit/flow-fault-text";
import { explain, flowFaultOf, originalWords } from "../../kit/problem";
import { text } from "./text";

/** What is wrong with a line in the editor. */
export function lineProblem(message: string): string {
  return flowFaultOf(message) ?? [flowFaultText.badLine, originalWords(message)].join(" ").trim();
}

/** Why a step or a run failed. An error's code says little in a flow, so it is worded only where the cause is known. */
export function flowProblem(error: Failure): string {
  const message = error.message.replace(/^.*?\.ya?ml(, line \d+)?: /i, "").replace(/ Candidates:.*/s, "");
  const { lead, detail } = explain({ ...error, message, details: { ...error.details, file: undefined } });
  const hasOwnWords = error.details?.cause !== undefined || error.code === "E011";
  return flowFaultOf(message) ?? [hasOwnWords || !detail ? lead : text.runs.failed, detail].join(" ").trim();
}
