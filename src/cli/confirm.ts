import { BridgeError } from "../shared/errors";
import type { Run } from "./run";
import { terminalSafe } from "./terminal";

/** Asks the person a yes-or-no question. With no terminal there is nobody to ask, and the answer is no. */
export async function confirm(run: Run, question: string): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const { createInterface } = await import("node:readline/promises");
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  lines.on("SIGINT", () => process.emit("SIGINT"));
  try {
    const answer = await lines.question(`${terminalSafe(question)} [y/N] `, { signal: run.signal }).catch(() => "");
    return /^y(es)?$/i.test(answer.trim());
  } finally {
    lines.close();
  }
}

/** The error for a question that got no yes. `flag` is how a script gives one. */
export function declined(outcome: string, flag: string): BridgeError {
  const next = process.stdin.isTTY ? "" : ` There is no terminal to ask in, so add ${flag} to agree.`;
  return new BridgeError("E013", `${outcome}${next}`);
}
