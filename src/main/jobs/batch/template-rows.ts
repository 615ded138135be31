import type { Decoding } from "../../../node/text-file";
import { joinParts } from "../prompts/compose";
import { answerFor } from "../prompts/json-answer";
import { checkVariables, fillTemplate, Templates, variablesOf } from "../prompts/templates";
import { asText } from "../template";
import { firstTable, type BatchInput } from "./batch-input";
import { promptRows, type Prompts } from "./plan";

/**
 * A batch's prompts from a saved template. A variable takes the row's cell, or where that is empty the value that was
 * given, or else its default. `{{input}}` is the prompt column.
 */
export function readTemplatePrompts(
  source: BatchInput,
  name: string,
  given: Record<string, string>,
  decoding?: Decoding,
): Prompts {
  const template = new Templates().load(name, decoding);
  checkVariables(template, given);
  const answer = answerFor(template.schema, decoding);
  const variables = variablesOf(template);
  const unset = variables.filter((variable) => !Object.hasOwn({ ...template.defaults, ...given }, variable));
  const required = unset.filter((variable) => variable !== "input");
  // Files can stand in for the input, as with `ask`. If every variable has a value, any one of them must be a column.
  const headers = unset.includes("input")
    ? ["prompt", "input", "attach"].map((column) => [...required, column])
    : required.length > 0
      ? [required]
      : ["prompt", ...variables].map((column) => [column]);
  const table = firstTable(source, headers, ["prompt", ...variables]);

  const rows = promptRows(source, table, (cell, unusable) => {
    const filled = (column: string) => (asText(cell(column)).trim() === "" ? undefined : asText(cell(column)));
    const cells = variables.flatMap((variable) => (filled(variable) ? [[variable, asText(cell(variable))]] : []));
    const values: Record<string, string> = { ...given, ...Object.fromEntries(cells) };
    const input = filled("prompt") ?? (unset.includes("input") && !values.input && filled("attach") ? "" : undefined);
    const empty = unset.find(
      (variable) => (variable === "input" ? (input ?? values.input) : values[variable]) === undefined,
    );
    if (empty === "input") throw unusable('"prompt" is empty. Fill it in, or delete the row.');
    if (empty) throw unusable(`"${empty}" is empty. Fill it in, or give -p ${empty}=VALUE for such rows.`);
    if (cells.length === 0 && input === undefined && !filled("attach"))
      throw unusable(`the row gives template ${name} nothing. Fill it in, or delete the row.`);
    const { instructions, prompt } = fillTemplate(template, input, values);
    return joinParts(instructions, prompt.trimEnd(), answer?.request);
  });
  return { columns: table.columns, rows, answer, targets: template.targets, model: template.model };
}
