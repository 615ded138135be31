import type { Command } from "commander";
import type { Run } from "./run";

/** Adds examples below a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ ${line}`).join("\n")}`;
}

/**
 * A command's action. It gets the run's context, then the command's arguments and options as commander passes them.
 * Anything heavier than the client is imported inside the action, so that every other command starts fast.
 */
export function action<Args extends unknown[]>(work: (run: Run, ...args: Args) => Promise<void>) {
  return async function (this: Command, ...args: Args): Promise<void> {
    const { Run } = await import("./run");
    await new Run(this.optsWithGlobals()).perform((run) => work(run, ...args));
  };
}
