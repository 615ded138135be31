import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { cancelled } from "../shared/errors";
import type { Run } from "./run";

/** Asks at the terminal for a line, without showing what is typed. */
export async function askHidden(run: Run, question: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  lines.on("SIGINT", () => process.emit("SIGINT"));
  process.stderr.write(question);
  try {
    return await new Promise<string>((resolve, reject) => {
      lines.once("close", () => reject(cancelled()));
      lines.question("", { signal: run.signal }).then(resolve, reject);
    });
  } finally {
    lines.close();
    process.stderr.write("\n");
  }
}
