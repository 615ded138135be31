import { InvalidArgumentError, Option, type Command } from "commander";
import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { BridgeError } from "../shared/errors";
import { limits } from "../shared/limits";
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
    await new Run(this.optsWithGlobals()).perform((run) => {
      rejectBlankValues(this);
      return work(run, ...args);
    });
  };
}

/** An empty value for these would silently mean the current target or folder, as when a script's variable is unset. */
const mustNotBeBlank = new Set([
  "target",
  "conversation",
  "model",
  "effort",
  "tool",
  "session",
  "id",
  "template",
  "judge",
  "schema",
  "lang",
  "out",
  "dir",
  "page",
  "file",
  "flow",
  "app",
  "traceDir",
  "junit",
  "report",
  "sheet",
]);

function rejectBlankValues(command: Command): void {
  // An exported variable that is empty is the usual way to turn it off.
  if (command.getOptionValueSource("session") === "env" && command.getOptionValue("session") === "")
    command.setOptionValue("session", undefined);
  const given = [
    ...Object.entries(command.optsWithGlobals()).map(([name, value]) => ({ name, shown: `--${name}`, value })),
    ...command.registeredArguments.map((argument, index) => ({
      name: argument.name(),
      shown: `The ${argument.name()}`,
      value: command.processedArgs[index],
    })),
  ];
  const isBlank = (value: unknown) => typeof value === "string" && /^[\s,]*$/.test(value);
  const blank = given.find(({ name, value }) => mustNotBeBlank.has(name) && [value].flat().some(isBlank));
  if (blank) throw new BridgeError("E014", `${blank.shown} is empty. Give it a value; is a shell variable unset?`);
}

export function encodingOption(): Option {
  return new Option("--encoding <name>", "the encoding of a file that is not UTF-8, such as windows-1251");
}

export function workersOption(description: string): Option {
  return new Option("--workers <count>", description).argParser((value) => {
    const count = wholeNumber(value);
    if (count >= 1 && count <= limits.flowWorkers) return count;
    throw new InvalidArgumentError(`Give a number from 1 to ${limits.flowWorkers}.`);
  });
}

export function sessionOption(description = "use this session's conversation"): Option {
  return new Option("--session <name>", description).env("AI_CLI_BRIDGE_SESSION");
}

/** Collects a repeated option's paths, made absolute. */
export function paths(value: string, earlier: string[] = []): string[] {
  return [...earlier, resolve(value)];
}

/** For `--allow-read`. It is checked at the start, since the app hears of the folder only when a client comes. */
export function readableFolder(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(path);
  throw new BridgeError("E014", `--allow-read needs a folder, and "${path}" is not one. Check the path.`);
}

/** Collects a repeated option's values. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Collects a repeated option's KEY=VALUE pairs. */
export function pairs(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = value.indexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as KEY=VALUE.");
  return { ...earlier, [value.slice(0, at)]: value.slice(at + 1) };
}

/** Collects a repeated or comma-separated option's values, each one of these. */
export function someOf(choices: string[]) {
  return (value: string, earlier: string[] = []): string[] => {
    const names = value.split(",").map((name) => name.trim());
    if (names.every((name) => choices.includes(name))) return [...earlier, ...names];
    throw new InvalidArgumentError(`Choose from ${choices.join(", ")}.`);
  };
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
