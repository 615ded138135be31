import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { messageOf } from "../../../shared/errors";
import { namesIn } from "../template";
import { checkAppendable } from "./file-contents";
import type { Step } from "./flow-schema";
import type { Report } from "./parse-step";
import { checkSavePath } from "./saved-files";

/**
 * Checks what can be known of a step's values before the run. One that holds a variable is checked when it is used, as
 * are attachments once the flow `saves` files, which may be them.
 */
export function checkValues(step: Step, file: string, saves: boolean, report: Report): void {
  const check = (key: string, value: string | undefined, test: (value: string) => unknown) => {
    try {
      if (value !== undefined && namesIn(value).length === 0) test(value);
    } catch (error) {
      report([key], messageOf(error));
    }
  };
  if (step.verb === "save") check("save", step.save, checkSavePath);
  if (step.verb === "save" && step.append) check("append", step.save.replace(/\{\{.*\}\}/, ""), checkAppendable);
  if (step.verb === "screenshot") check("screenshot", step.screenshot, checkSavePath);
  if (step.verb === "capture") check("pattern", step.pattern, RegExp);
  if (step.verb === "expect") check("expect", step.expect.matches, RegExp);
  if (step.verb === "if") check("if", step.if.matches, RegExp);
  for (const name of (step.verb === "ask" && !saves && step.attach) || []) {
    const path = resolve(dirname(file), name);
    check("attach", name, () => existsSync(path) || report(["attach"], `${path} does not exist. Check the path.`));
  }
}
