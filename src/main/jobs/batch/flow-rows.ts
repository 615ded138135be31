import { BridgeError } from "../../../shared/errors";
import { refuseDocument } from "../documents";
import { fieldsOf } from "../flows/parse-step";
import { allSteps, checkFlow, type Flow, type FlowContext } from "../flows/read-flow";
import { parseYaml } from "../flows/yaml-source";
import { inputError, readInput } from "../input-file";
import { asText, namesIn } from "../template";
import { firstTable, type BatchInput } from "./batch-input";
import { checkNotBatchFile } from "./out-folder";
import { keyMaker, type Task } from "./plan";
import { columnKey, type Table } from "./table";

/** A row's `prompt` is its variables, one on each line. */
export interface FlowTask extends Task {
  /** The flow with this row's values, for each target that the batch names, or once with its own target. */
  flows: Flow[];
}

/** The flow's error, if there is one, and the variables to which it gives no value. */
function missingFrom(check: () => unknown): { unset: string[]; error?: BridgeError } {
  try {
    check();
    return { unset: [] };
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    const unset = (error.details?.unset ?? []) as string[];
    if (unset.length === 0) throw error;
    return { unset: [...new Set(unset.map((name) => name.split(".")[0] ?? ""))], error };
  }
}

/** What a flow sends. A row keeps its result while this and its own values stay the same, so other steps can be mended. */
function promptsOf({ steps }: Flow): unknown[] {
  return allSteps(steps).flatMap(({ step }) =>
    step.verb === "ask" ? [[step.ask, step.template, step.params, step.attach, step.model]] : [],
  );
}

/** Checks the flow with each row's values. A variable takes the row's cell, or else the given value or its default. */
export async function readFlowRows(
  input: BatchInput,
  file: string,
  targets: (string | undefined)[],
  context: FlowContext,
): Promise<{ columns: string[]; tasks: FlowTask[] }> {
  await refuseDocument(file);
  const text = readInput(file, 1, context.decoding);
  const source = parseYaml(text);
  const check = (vars: object, target: string | undefined) =>
    checkFlow(source, file, { ...context, vars: { ...context.vars, ...vars }, target });
  const { unset: required, error } = missingFrom(() => check({ row: 0 }, targets[0]));
  const declared = Object.keys(fieldsOf(fieldsOf(source.value).vars));
  const names = [...new Set([...required, ...declared, ...namesIn(text).map((name) => name.split(".")[0] ?? "")])];
  if (names.length === 0)
    throw inputError(file, undefined, "it has no variable, so every row would do the same. Add {{column}} to it.");
  let table: Table;
  try {
    table = firstTable(input, required.length > 0 ? [required] : names.map((name) => [name]), names);
  } catch (fault) {
    // The mistake may as well be in the flow, so its lines are given too.
    if (error && fault instanceof BridgeError && fault.details?.missing) fault.message += `\n${error.message}`;
    throw fault;
  }

  const columnOf = (name: string) => table.columns.find((column) => columnKey(column) === columnKey(name));
  const columns = names.flatMap((name) =>
    columnOf(name) === undefined ? [] : [{ name, column: columnOf(name) ?? "" }],
  );
  const keyOf = keyMaker();
  const tasks = table.rows.map((row, index): FlowTask => {
    const cells = columns.map(({ name, column }) => [name, row.cells.get(column)] as const);
    const values = cells.filter(([, cell]) => asText(cell).trim() !== "");
    const empty = values.length === 0 ? cells[0]?.[0] : required.find((name) => !values.some(([has]) => has === name));
    if (empty !== undefined)
      throw inputError(input.name, row.line, `"${empty}" is empty. Fill it in, or give it a default under "vars".`);
    const number = index + 1;
    const vars = { ...(!declared.includes("row") && { row: number }), ...Object.fromEntries(values) };
    const flows = targets.map((target) => {
      try {
        return check(vars, target);
      } catch (fault) {
        // A fault of the flow itself shows with the first row, and is not that row's.
        if (index > 0 && fault instanceof BridgeError) throw inputError(input.name, row.line, fault.message);
        throw fault;
      }
    });
    const prompt = values.map(([name, cell]) => `${name}=${asText(cell)}`).join("\n");
    const [flow] = flows;
    const given = Object.entries(flow?.vars ?? {}).filter(([name]) => name !== "row");
    return {
      ...row,
      number,
      prompt,
      attach: [],
      files: [],
      key: keyOf([given.toSorted(([a], [b]) => (a < b ? -1 : 1)), flow && promptsOf(flow)]),
      flows,
    };
  });
  for (const { line, step } of allSteps(tasks[0]?.flows[0]?.steps ?? []))
    if (step.verb === "save" && step.append) checkNotBatchFile(step.save, `${file}, line ${line}: `);
  return { columns: table.columns, tasks };
}
