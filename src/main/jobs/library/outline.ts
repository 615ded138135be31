import { toBridgeError } from "../../../shared/errors";
import type { FlowOutline } from "../../../shared/methods/library";
import { fieldsOf } from "../flows/parse-step";
import { parseFlow, type Flow } from "../flows/read-flow";
import { parseYaml, type Problem } from "../flows/yaml-source";

/** Checks a flow's text before anyone has given it variables or a target. `checkTarget` throws for an unknown one. */
export function outlineOf(
  text: string,
  file: string,
  checkTarget: (name: string) => void,
): FlowOutline & { flow?: Flow; description?: string } {
  const { vars, description } = fieldsOf(parseYaml(text).value);
  const inputs = Object.entries(fieldsOf(vars)).flatMap(([name, fallback]) => (fallback === null ? [name] : []));
  const known = { inputs, description: typeof description === "string" ? description : undefined };
  try {
    const flow = parseFlow(text, file, { vars: {}, later: inputs, checkTarget: (name) => name && checkTarget(name) });
    return {
      ...known,
      flow,
      problems: [],
      credentials: [...flow.credentials.keys()],
      needs_target: flow.targets.includes(undefined),
    };
  } catch (thrown) {
    const { message, details } = toBridgeError(thrown);
    const problems = (details?.problems as Problem[] | undefined) ?? [{ line: 1, message }];
    return { ...known, problems, credentials: [], needs_target: false };
  }
}
