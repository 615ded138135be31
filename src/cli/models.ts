import type { Result } from "../client";
import type { Run } from "./run";
import { table, terminalSafe } from "./terminal";

export async function models(run: Run): Promise<void> {
  const offers = await run.call("models", { target: run.target }, { start: run.target ? "app" : false });
  const rowsOf = (flag: string, list: Result<"models">["models"]) =>
    list.map(({ name, enabled, current }) => [
      flag,
      terminalSafe(name),
      current ? "in use" : enabled ? "" : "unavailable",
    ]);
  const rows = [
    ...rowsOf("--model", offers.models),
    ...rowsOf("--effort", offers.efforts),
    ...rowsOf("--tool", offers.tools),
    ...(offers.temporary ? [["--temporary", "", ""]] : []),
  ];
  run.result(offers, () =>
    rows.length > 0
      ? table([["Option", "Name", "State"], ...rows])
      : `${offers.target} shows nothing to choose from. If it has a model picker, name it in selectors.model_picker.`,
  );
}
