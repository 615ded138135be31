import { InvalidArgumentError, type Command } from "commander";
import { resolve } from "node:path";
import { Run } from "./run";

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
    await new Run(this.optsWithGlobals()).perform((run) => work(run, ...args));
  };
}

/** Collects a repeated option's paths, made absolute. */
export function paths(value: string, earlier: string[] = []): string[] {
  return [...earlier, resolve(value)];
}

export function wholeNumber(value: string): number {
  if (!/^-?\d{1,15}$/.test(value.trim())) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

export function seconds(value: string): number {
  const number = Number(value);
  if (!(number > 0 && number <= 86_400)) throw new InvalidArgumentError("Give a number of seconds, up to 86400.");
  return number;
}
