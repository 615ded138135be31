// node scripts/public-surface.js [CHECKOUT]: prints every public name of a built checkout, one a line.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { runnerImport } from "vite";
import { z } from "zod";

const root = resolve(process.argv[2] ?? join(import.meta.dirname, ".."));
const source = async (path) => (await runnerImport(join(root, "src", path), { root, logLevel: "warn" })).module;

/** Every field of a JSON Schema as a dotted path, and every value that an enum allows as `PATH = VALUE`. */
function fieldsOf(schema, path = "") {
  if (typeof schema !== "object") return [];
  const values = schema.enum ?? ("const" in schema ? [schema.const] : []);
  const keys = {
    ...Object.fromEntries((schema.propertyNames?.enum ?? []).map((key) => [key, {}])),
    ...schema.properties,
  };
  const alternatives = [schema.anyOf, schema.oneOf, schema.allOf, Object.values(schema.$defs ?? {})];
  return [
    ...values.map((value) => `${path} = ${value}`),
    ...Object.entries(keys).flatMap(([key, field]) => [`${path}.${key}`, ...fieldsOf(field, `${path}.${key}`)]),
    ...fieldsOf(schema.items, `${path}[]`),
    ...fieldsOf(schema.additionalProperties, `${path}.*`),
    ...alternatives.flatMap((list = []) => list.flatMap((member) => fieldsOf(member, path))),
  ];
}

const zodFields = (schema, io, path) => fieldsOf(z.toJSONSchema(schema, { io, unrepresentable: "any" }), path);

function commandLines(command, parent = "command") {
  const path = `${parent} ${command.name()}`;
  const withChoices = (line, { argChoices = [] }) => [line, ...argChoices.map((choice) => `${line} = ${choice}`)];
  return [
    path,
    ...command.aliases().map((alias) => `${parent} ${alias}`),
    ...command.registeredArguments.flatMap((argument, index) => withChoices(`${path} <${index + 1}>`, argument)),
    ...command.options.flatMap((option) =>
      [option.short, option.long].filter(Boolean).flatMap((flag) => withChoices(`${path} ${flag}`, option)),
    ),
    ...command.commands.flatMap((child) => commandLines(child, path)),
  ];
}

async function protocolLines() {
  const { methods } = await source("shared/methods/index.ts");
  const { metaSchema, planSchema } = await source("shared/methods/protocol.ts");
  return [
    ...Object.entries(methods).flatMap(([name, { params, result }]) => [
      `method ${name}`,
      ...zodFields(params, "input", `method ${name} params`),
      ...zodFields(result, "output", `method ${name} result`),
    ]),
    ...zodFields(metaSchema, "input", "protocol _meta"),
    ...zodFields(planSchema, "output", "protocol plan"),
  ];
}

/** Listing the tools starts no app. */
async function mcpLines() {
  const client = new Client({ name: "public-surface", version: "1" });
  const args = [join(root, "out/cli/index.cjs"), "mcp"];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  const { tools } = await client.listTools().finally(() => client.close());
  return tools.flatMap(({ name, inputSchema, outputSchema }) => [
    `mcp ${name}`,
    ...fieldsOf(inputSchema, `mcp ${name} input`),
    ...fieldsOf(outputSchema, `mcp ${name} output`),
  ]);
}

async function clientLines() {
  const client = await import(pathToFileURL(join(root, "out/client/index.js")).href);
  const declarations = (file) => readFileSync(join(root, "out/types/client", file), "utf8");
  const exported = [...declarations("index.d.ts").matchAll(/(\w+)\s*[,}]/g)].map(([, name]) => name);
  const [, classBody] = /class Client \{(.*?)^\}/ms.exec(declarations("client.d.ts"));
  const members = [...classBody.matchAll(/^ {4}(?:readonly )?(\w+)[<(:]/gm)].map(([, name]) => name);
  return [
    ...exported.map((name) => `client ${name in client ? "value" : "type"} ${name}`),
    ...members.map((name) => `client Client.${name}`),
    ...Object.entries(client.errorCodes).map(([code, { exit }]) => `error ${code} exits with ${exit}`),
  ];
}

const lines = [
  ...commandLines((await source("cli/program.ts")).createProgram()),
  ...(await protocolLines()),
  ...zodFields((await source("shared/config.ts")).configSchema, "input", "config "),
  ...(await mcpLines()),
  ...(await clientLines()),
];
console.log([...new Set(lines)].sort((a, b) => (a < b ? -1 : 1)).join("\n"));
