import { code, page, prose, table } from "./markdown.js";

const pathOf = (command) => (command.parent ? [...pathOf(command.parent), command.name()] : []);
const childrenOf = (command) =>
  command
    .createHelp()
    .visibleCommands(command)
    .filter((child) => command.commands.includes(child));
const descendantsOf = (command) => childrenOf(command).flatMap((child) => [child, ...descendantsOf(child)]);

/** Commander keeps added text only as listeners, so it is read from the help that they print. */
function examplesOf(command) {
  let printed = "";
  command.configureOutput({ writeOut: (text) => (printed += text) }).outputHelp();
  const lines = [...printed.matchAll(/^ {2}\$ (.*)$/gm)].map(([, line]) => line);
  return lines.length > 0 && ["```sh", ...lines, "```"].join("\n");
}

function inputsOf(command) {
  const help = command.createHelp();
  const operands = help
    .visibleArguments(command)
    .map((operand) => [code(operand.name()), help.argumentDescription(operand)]);
  const options = help
    .visibleOptions(command)
    .filter(({ long }) => !command.parent || long !== "--help")
    .map((option) => [code(option.flags), help.optionDescription(option)]);
  return table(
    ["Argument", "Meaning"],
    [...operands, ...options].map(([name, meaning]) => [name, prose(meaning)]),
  );
}

export function cliReference(program) {
  const commands = descendantsOf(program);
  const title = (command) => pathOf(command).join(" ");
  return page(
    "# CLI reference",
    "<!-- Made by `npm run docs` from src/cli. Change it there. -->",
    examplesOf(program),
    prose(program.description()),
    "Results go to stdout, and all else to stderr. The [protocol reference](protocol.md#errors) lists the exit codes.",
    table(
      ["Command", "Does"],
      commands.map((command) => [
        `[${code(title(command))}](#${pathOf(command).join("-")})`,
        prose(command.description()),
      ]),
    ),
    "## Everywhere",
    inputsOf(program),
    commands.map((command) => [
      `## ${title(command)}`,
      `${code(command.createHelp().commandUsage(command))}: ${prose(command.description())}`,
      examplesOf(command),
      inputsOf(command),
    ]),
  );
}
