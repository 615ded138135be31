import type { CommandNode, Values } from "./command-tree";

const listTargets = "ai-cli-bridge completion --targets 2>/dev/null";
const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

interface Dialect {
  words: (entries: { name: string; description?: string }[]) => string;
  targets: string;
  files: string;
}

/** The `case` statements that bash and zsh share. They read `at`, `previous` and `current`. */
function cases(nodes: CommandNode[], dialect: Dialect): string {
  const offer = (values: Values) =>
    typeof values !== "string"
      ? dialect.words(values.map((name) => ({ name })))
      : values === "free"
        ? ":"
        : dialect[values];
  const values = nodes.flatMap(({ path, flags }) =>
    flags.flatMap(({ names, values }) => {
      const patterns = names.map((name) => (path ? quote(`${path} ${name}`) : `*${quote(` ${name}`)}`));
      return values ? [`    ${patterns.join("|")}) ${offer(values)}; return ;;`] : [];
    }),
  );
  const flagWords = ({ flags }: CommandNode) =>
    dialect.words(flags.flatMap(({ names, description }) => names.map((name) => ({ name, description }))));
  const flags = nodes.slice(1).filter((node) => node.flags.length > 0);
  const operands = ({ commands, operands }: CommandNode) =>
    commands.length > 0 ? dialect.words(commands) : offer(operands);
  return `  case "$at $previous" in
${values.join("\n")}
  esac
  if [[ $current == -* ]]; then
    case $at in
${flags.map((node) => `      ${quote(node.path)}) ${flagWords(node)} ;;`).join("\n")}
    esac
    ${nodes.slice(0, 1).map(flagWords).join("")}
    return
  fi
  case $at in
${nodes.map((node) => `    ${quote(node.path)}) ${operands(node)} ;;`).join("\n")}
  esac`;
}

/** Finds the command among the words so far. A target may have a command's name. */
function walk(nodes: CommandNode[], words: string): string {
  const paths = nodes.slice(1).map(({ path }) => quote(path));
  return `  for word in ${words}; do
    if [[ $previous != -t && $previous != --target ]]; then
      case "$at $word" in ${paths.join("|")}) at="$at $word" ;; esac
    fi
    [[ $word == "=" ]] || previous=$word
  done`;
}

function bash(nodes: CommandNode[]): string {
  const add = (words: string) => `COMPREPLY+=($(compgen -W ${words} -- "$current"))`;
  const dialect: Dialect = {
    words: (entries) => add(quote(entries.map(({ name }) => name).join(" "))),
    targets: add(`"$(${listTargets})"`),
    files: "compopt -o default 2>/dev/null",
  };
  return `_ai_cli_bridge() {
  local at="" previous="" current=\${COMP_WORDS[COMP_CWORD]#=} word
  COMPREPLY=()
${walk(nodes, '"${COMP_WORDS[@]:1:COMP_CWORD-1}"')}
${cases(nodes, dialect)}
}
complete -F _ai_cli_bridge ai-cli-bridge`;
}

function zsh(nodes: CommandNode[]): string {
  const dialect: Dialect = {
    words: (entries) => {
      const described = entries.map(({ name, description }) => quote(description ? `${name}:${description}` : name));
      return `offers=(${described.join(" ")}); _describe word offers`;
    },
    targets: `compadd -- $(${listTargets})`,
    files: "_files",
  };
  return `#compdef ai-cli-bridge
_ai_cli_bridge() {
  local at="" previous="" current=\${words[CURRENT]} word offers
${walk(nodes, '"${(@)words[2,CURRENT-1]}"')}
${cases(nodes, dialect)}
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then _ai_cli_bridge "$@"; else compdef _ai_cli_bridge ai-cli-bridge; fi`;
}

function fish(nodes: CommandNode[]): string {
  const quote = (text: string) => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const offer = (values: Values) =>
    typeof values !== "string"
      ? ` -a ${quote(values.join(" "))}`
      : { targets: ` -a ${quote(`(${listTargets})`)}`, files: " -F", free: "" }[values];
  const rules = nodes.flatMap(({ path, commands, flags, operands }) => {
    const here = `complete -c ai-cli-bridge -n ${quote(`__ai_cli_bridge_at "${path}"`)}`;
    return [
      ...commands.map(({ name, description }) => `${here} -a ${name} -d ${quote(description)}`),
      ...(operands === "free" ? [] : [here + offer(operands)]),
      ...flags.map(({ names, description, values }) => {
        const spelled = names.map((name) => (name.startsWith("--") ? `-l ${name.slice(2)}` : `-s ${name.slice(1)}`));
        const value = values ? (values === "files" ? " -r" : " -x") + offer(values) : "";
        return `${path ? here : "complete -c ai-cli-bridge"} ${spelled.join(" ")}${value} -d ${quote(description)}`;
      }),
    ];
  });
  const paths = nodes.slice(1).map(({ path }) => quote(path));
  return `function __ai_cli_bridge_at
  set -l at ""
  set -l previous ""
  for word in (commandline -opc)[2..]
    if not contains -- $previous -t --target; and contains -- "$at $word" ${paths.join(" ")}
      set at "$at $word"
    end
    set previous $word
  end
  test "$at" = "$argv[1]"
end
complete -c ai-cli-bridge -f
${rules.join("\n")}`;
}

export const completionScripts = { bash, zsh, fish };
