import type { Argument, Command, Option } from "commander";

/** What can stand for a value: some words, a target's name, a file's, or anything. */
export type Values = readonly string[] | "targets" | "files" | "free";

interface Flag {
  names: string[];
  description: string;
  /** Absent for a switch. */
  values?: Values;
}

export interface CommandNode {
  /** The command's full name, with a space before each word: " history list". */
  path: string;
  commands: { name: string; description: string }[];
  flags: Flag[];
  operands: Values;
}

function valuesOf(source: Option | Argument, placeholder: string): Values {
  if (source.argChoices) return source.argChoices;
  if (placeholder === "target") return "targets";
  return /file|path|dir|folder|flow|trace/.test(placeholder) ? "files" : "free";
}

function flagOf(option: Option): Flag {
  const placeholder = option.long === "--target" ? "target" : /[<[](.*)[>\]]/.exec(option.flags)?.[1];
  return {
    names: [option.short, option.long].filter((name) => name !== undefined),
    description: option.description,
    values: option.required ? valuesOf(option, placeholder ?? "") : undefined,
  };
}

/** Every command, with what may follow it. The first is the program, whose flags hold everywhere. */
export function commandNodes(command: Command, path = ""): CommandNode[] {
  const help = command.createHelp();
  const visible = help.visibleCommands(command);
  const [operand] = command.registeredArguments;
  const node: CommandNode = {
    path,
    commands: visible.map((child) => ({ name: child.name(), description: child.description() })),
    flags: help
      .visibleOptions(command)
      .filter(({ long }) => path === "" || long !== "--help")
      .map(flagOf),
    operands: operand ? valuesOf(operand, operand.name()) : "free",
  };
  const children = visible.filter((child) => command.commands.includes(child));
  return [node, ...children.flatMap((child) => commandNodes(child, `${path} ${child.name()}`))];
}
