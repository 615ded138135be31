import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fromMarkdown } from "mdast-util-from-markdown";
import { toString } from "mdast-util-to-string";
import { parseArgsStringToArgv } from "string-argv";
import { describe, expect, test } from "vitest";
import { createProgram } from "../../src/cli/program";
import { repoRoot } from "../support";

const manual = readdirSync(join(repoRoot, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : []));
const program = createProgram();

const trees = new Map();
function nodesOf(path, ...types) {
  if (!trees.has(path)) trees.set(path, fromMarkdown(readFileSync(path, "utf8")));
  const all = (node) => [node, ...(node.children ?? []).flatMap(all)];
  return all(trees.get(path)).filter(({ type }) => types.includes(type));
}

/** As GitHub makes them. */
const anchorsOf = (path) =>
  nodesOf(path, "heading").map((heading) =>
    toString(heading)
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

/** The first word of a command line that the CLI doesn't know, if there is one. */
function unknownWord(line) {
  const path = [program];
  const words = parseArgsStringToArgv(line);
  for (let word; (word = words.shift()) !== undefined && !/^([|>&;#)]|2>|--$)/.test(word);) {
    const { commands, registeredArguments } = path.at(-1);
    const option = path
      .flatMap(({ options }) => options)
      .find(({ long, short }) => [long, short].includes(word.split("=")[0]));
    const command = commands.find((one) => [one.name(), ...one.aliases()].includes(word));
    if (option?.required) words.shift();
    else if (command) path.push(command);
    else if (
      /^--?[a-z]/i.test(word)
        ? !option && word !== "--help"
        : commands.length > 0 && registeredArguments.length === 0 && /^[a-z]+$/.test(word)
    )
      return word;
  }
  return undefined;
}

test("a misspelt command or flag would be noticed", () => {
  expect(["aks hello", "ask --sesion a", "history serch a", "-t demo ask --new a | wc -l"].map(unknownWord)).toEqual([
    "aks",
    "--sesion",
    "serch",
    undefined,
  ]);
});

describe.for(["README.md", "CONTRIBUTING.md", "python/README.md", ...manual])("%s", (page) => {
  const path = join(repoRoot, page);

  test("links only to files and headings that exist", () => {
    const broken = nodesOf(path, "link", "image").filter(({ url }) => {
      if (/^\w+:/.test(url)) return false;
      const [file, anchor] = url.split("#");
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(({ url }) => url)).toEqual([]);
  });

  test("shows only commands and flags that exist", () => {
    const code = nodesOf(path, "code", "inlineCode").map(({ value }) => value.replaceAll("\\\n", ""));
    const lines = code.flatMap((text) => [...text.matchAll(/(?:^|[$|(&] ?|if \w+=\$\()ai-cli-bridge (.*?)(?:\)|$)/gm)]);
    expect(lines.map(([, line]) => line).filter(unknownWord)).toEqual([]);
  });

  test("uses only templates that ship, or that it has you make", () => {
    const code = nodesOf(path, "code")
      .map(({ value }) => value)
      .join("\n");
    const missing = [...code.matchAll(/ -T ([a-z][\w-]*)/g)]
      .map(([, name]) => name)
      .filter((name) => !existsSync(join(repoRoot, "resources", "templates", `${name}.md`)))
      .filter((name) => !code.includes(`templates edit ${name}`));
    expect(missing).toEqual([]);
  });
});
