import { SetupError } from "../setup/shell.js";
import { code, prose, table } from "./markdown.js";
import { jsonSchemaOf, keyRows } from "./schema.js";

/** The page with each `<!-- generated: NAME -->` section filled in. The prose around them is kept. */
export function withConfigTables(text, { configSchema, timeoutsSchema, partDescriptions }) {
  const keys = (schema) => table(["Key", "Type", "Default", "Meaning"], keyRows(jsonSchemaOf(schema), 0));
  const tables = {
    keys: keys(configSchema),
    timeouts: keys(timeoutsSchema),
    selectors: table(
      ["Part", "Matches"],
      Object.entries(partDescriptions).map(([part, meaning]) => [code(part), prose(meaning)]),
    ),
  };
  return Object.entries(tables).reduce((filled, [name, contents]) => {
    const section = new RegExp(`(<!-- generated: ${name} -->).*?(<!-- end -->)`, "s");
    if (!section.test(filled)) throw new SetupError(`docs/config.md has lost its "generated: ${name}" section.`);
    return filled.replace(section, (_, start, end) => `${start}\n\n${contents}\n\n${end}`);
  }, text);
}
