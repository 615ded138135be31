import { code, page, prose, table } from "./markdown.js";
import { jsonSchemaOf, keyRows, typeOf } from "./schema.js";

const parameters = (schema) => table(["Parameter", "Type", "Default", "Meaning"], keyRows(jsonSchemaOf(schema)));

export function protocolReference({ methods, metaSchema, protocolVersion, errorCodes }) {
  const entries = Object.entries(methods);
  return page(
    "# Protocol reference",
    "<!-- Made by `npm run docs` from src/shared. Change it there. -->",
    '```sh\nai-cli-bridge rpc ask \'{"targets": ["demo"], "prompt": "hello"}\'\n```',
    `These are the methods of protocol version ${protocolVersion}: JSON-RPC 2.0 on the app's socket, one message a line.
[Programs](programs.md) shows how to connect, and \`rpc.discover\` gives the full schemas. A key with \`?\` may be absent.`,
    "## Methods",
    "A method that acts is blocked in a dry run.",
    table(
      ["Method", "Effect", "Does"],
      entries.map(([name, { effect, summary }]) => [
        `[${code(name)}](#${name.replaceAll(".", "")})`,
        effect,
        prose(summary),
      ]),
    ),
    "Any call may carry these in `params._meta`:",
    parameters(metaSchema),
    entries.map(([name, { summary, params, result }]) => [
      `### ${name}`,
      `${prose(summary)}.`,
      parameters(params),
      `Returns ${typeOf(jsonSchemaOf(result, "output"))}.`,
    ]),
    "## Errors",
    table(
      ["Code", "Meaning", "Exit code", "Retrying can help"],
      Object.entries(errorCodes).map(([name, { meaning, exit, retry }]) => [
        name,
        prose(meaning),
        String(exit),
        retry ? "Yes" : "No",
      ]),
    ),
  );
}
