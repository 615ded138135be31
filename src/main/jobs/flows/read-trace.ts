import { z } from "zod";
import type { Failure } from "../../../shared/errors";
import { isMethodName, methods, type MethodName } from "../../../shared/methods";
import { failureSchema } from "../../../shared/methods/method";
import { elementSchema, type Locator } from "../../../shared/methods/observe";
import { readInput } from "../input-file";
import { asText } from "../template";
import { problemsError, type FlowContext } from "./read-flow";
import type { Problem } from "./yaml-source";

const entrySchema = z.object({
  method: z.string(),
  params: z.record(z.string(), z.unknown()).default({}),
  decision: z.string().optional(),
  depth: z.number().default(0),
  result: z.unknown().optional(),
  error: failureSchema.optional(),
  snapshot: z.object({ target: z.string(), url: z.string(), snapshot: z.string() }).optional(),
});
type TraceLine = z.infer<typeof entrySchema> & { line: number };

export interface TracedCall extends Pick<TraceLine, "line" | "params" | "error" | "snapshot"> {
  method: MethodName;
  target?: string;
}

/** What drives or reads a pane. Whatever else a trace holds, such as a deletion, is not done again. */
const replayed = new Set<string>(
  "open load close goto back reload new ask send wait stop list extract observe query act scrape evaluate".split(" "),
);
const actResult = z.object({ steps: z.array(z.object({ element: elementSchema.optional() })) });
const onTarget = z.object({ target: z.string() });

/** A reply carries its failure within it, and `ask` gives a list of replies. */
export function failureIn(result: unknown): Failure | undefined {
  const failed = z.object({ error: failureSchema });
  return [result].flat().flatMap((reply) => failed.safeParse(reply).data?.error ?? [])[0];
}

/** A ref is valid only in the recorded page, so it is replaced by the role, name and test id that the trace holds. */
function hintsFor(ref: string, entries: TraceLine[], at: number): Locator | undefined {
  const acted = actResult.safeParse(entries[at]?.result).data?.steps.find(({ element }) => element?.ref === ref);
  const lines = entries
    .findLast((entry, index) => index < at && entry.snapshot?.snapshot.includes(`[${ref}]`))
    ?.snapshot?.snapshot.split("\n");
  const described = (line: string) => /([\w-]+)(?: ("(?:[^"\\]|\\.)*"))?/.exec(line) ?? [];
  const own = lines?.find((line) => line.includes(`[${ref}]`));
  const [label, shownRole, quoted] = own ? described(own) : [];
  const { role = shownRole, name = quoted && String(JSON.parse(quoted)), text, test_id } = acted?.element ?? {};
  if (!role) return undefined;
  const twins = lines?.filter((line) => described(line)[0] === label) ?? [];
  return {
    ...(role !== "generic" && { role }),
    ...(name ? { name: name.replace(/…$/, "") } : text && { text: text.slice(0, 80) }),
    ...(test_id && { test_id }),
    ...(own && name && twins.length > 1 && { exact: true, nth: twins.indexOf(own) }),
  };
}

/** Reads a `--trace` file, or throws with every problem in it. */
export function readTrace(file: string, context: FlowContext): TracedCall[] {
  const problems: Problem[] = [];
  const lines = readInput(file, 200, context.decoding).split("\n");
  const entries = lines.flatMap((source, index): TraceLine[] => {
    try {
      const value: unknown = source.trim() ? JSON.parse(source) : { type: "" };
      if (z.object({ type: z.string() }).parse(value).type !== "call") return [];
      return [{ ...entrySchema.parse(value), line: index + 1 }];
    } catch {
      problems.push({ line: index + 1, message: "it is not a line of a trace. Make one with --trace." });
      return [];
    }
  });

  const calls = entries.flatMap((entry, at): TracedCall[] => {
    const { method, line, depth, error = failureIn(entry.result), snapshot } = entry;
    // A trace lists a call when it ends, so its nested calls come before it.
    const caller = depth === 0 ? undefined : entries.find((later, index) => index > at && later.depth < depth);
    const own = depth === 0 || (depth === 1 && (caller?.method ?? "run") === "run");
    const blocked = entry.decision === "dry_run" || error?.code === "E013";
    if (!own || blocked || !replayed.has(method) || !isMethodName(method)) return [];
    const report = (message: string) => void problems.push({ line, message });
    let usable = true;
    const params = JSON.parse(JSON.stringify(entry.params), (key, value: unknown) => {
      const ref = z.object({ ref: z.string() }).safeParse(value).data?.ref;
      const hints = ref === undefined ? undefined : hintsFor(ref, entries, at);
      if (ref !== undefined && !hints && !error) report(`the trace doesn't say what ${ref} was. Use a role and name.`);
      if ((ref !== undefined && !hints) || (key === "text" && value === "[withheld]")) usable = false;
      if (key !== "text" || value !== "[password]") return hints ?? value;
      if (context.vars.password === undefined) report("a password was typed here. Give it with --var password=VALUE.");
      return asText(context.vars.password);
    }) as TraceLine["params"];
    if (!usable) return [];
    if (!methods[method].params.safeParse(params).success) report(`these are not the parameters of ${method}.`);
    const recorded = [params, entry.result, snapshot].map((part) => onTarget.safeParse(part).data?.target);
    return [{ line, method, params, error, snapshot, target: context.target ?? recorded.find(Boolean) }];
  });
  if (problems.length === 0 && calls.length === 0)
    problems.push({ line: 1, message: "it holds no call on a pane, so there is nothing to replay." });
  if (problems.length > 0) throw problemsError(file, problems);
  return calls;
}
