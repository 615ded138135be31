import { Document, isMap, isScalar, visit } from "yaml";
import { BridgeError } from "../../../../shared/errors";
import type { Result } from "../../../../shared/methods";
import type { Locator } from "../../../../shared/methods/observe";
import { fill, namesIn } from "../../template";
import type { Step } from "../flow-schema";
import { fieldsOf } from "../parse-step";
import { allSteps, parseFlow, type FlowContext, type FlowStep } from "../read-flow";
import { parseYaml } from "../yaml-source";
import { asWritten, elementKeys, type PageElements } from "./elements";
import { answersIn } from "./reply-values";

export interface DraftContext extends Pick<FlowContext, "checkTarget"> {
  description: string;
  target: string;
  /** The address of the target's page. */
  url: string;
  page: PageElements;
}

const leavesPageAlone: Step["verb"][] = ["capture", "save", "print", "expect", "screenshot", "if", "for_each", "retry"];

const unusable = (problems: string[], code: "E004" | "E014" = "E014") =>
  new BridgeError(
    code,
    `The model's flow can't be used. Try again, or say more about what you want.\n  ${problems.join("\n  ")}`,
    { problems },
  );

/** Only the reply's name, variables and steps are taken. Its comments go, since they could mislead whoever reads it. */
function documentIn(reply: string, target: string): Document {
  const parsed = answersIn(reply).map(parseYaml);
  const flows = parsed.map(({ value }) => (Array.isArray(value) ? { steps: value } : fieldsOf(value)));
  const { name, vars, steps } = flows.find((flow) => Array.isArray(flow.steps)) ?? {};
  if (!steps) throw unusable([parsed[0]?.problems[0]?.message ?? 'The reply has no list of "steps".']);
  return new Document({ name, target, vars, steps }, { aliasDuplicateObjects: false });
}

function yamlOf(document: Document): string {
  visit(document, {
    Pair: (_, { key, value }) => {
      if (isScalar(key) && isMap(value) && ["click", "element"].includes(String(key.value))) value.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}

function nestedSteps(holder: unknown): unknown[] {
  const { steps = [], else: otherwise = [] } = fieldsOf(holder);
  return [steps, otherwise].flat().flatMap((step) => [step, ...nestedSteps(step)]);
}

/** What a step would reach beyond the page: files, saved prompts, secrets, other targets and other sites. */
function reachOf(step: unknown, { target, url }: DraftContext): string[] {
  const { attach, template, targets, open, target: own, navigate, url: opened, type } = fieldsOf(step);
  const texts = (...values: unknown[]) => values.flat().filter((value) => typeof value === "string");
  // A variable in an address could hold anything, so it is tried as the worst that it could be.
  const leavesSite = (address: string) =>
    ["https://elsewhere.invalid/", "/elsewhere.invalid", ".elsewhere.invalid"].some((worst) => {
      const to = URL.parse(
        fill(address, () => worst),
        url,
      );
      return to?.protocol !== new URL(url).protocol || to.host !== new URL(url).host;
    });
  const credentials = texts(type)
    .flatMap(namesIn)
    .filter((name) => name.startsWith("credential:"));
  return [
    ...texts(attach, template),
    ...texts(targets, open, own).filter((name) => name !== target),
    ...texts(navigate, opened).filter(leavesSite),
    ...credentials,
  ];
}

/** Whether the description has these very words, and not merely as a part of a longer name. */
function mentions(description: string, words: string): boolean {
  const bare = (text: string) => text.replace(/^["'`(<{]+|["'`)>},.;:!?/]+$/g, "").toLowerCase();
  const spaced = (text: string) => ` ${text.split(/\s+/).map(bare).join(" ")} `;
  return spaced(description).includes(spaced(words));
}

function readSteps(document: Document, { checkTarget }: DraftContext): FlowStep[] {
  const later = Object.keys(fieldsOf(fieldsOf(document.toJS()).vars));
  try {
    return allSteps(parseFlow(yamlOf(document), "draft.yaml", { vars: {}, later, checkTarget }).steps);
  } catch (error) {
    if (!(error instanceof BridgeError)) throw error;
    throw unusable(error.message.replaceAll("draft.yaml, line", "Line").split("\n"));
  }
}

/** The flow in a model's reply. A page can tell a model what to write, so the reply is trusted no more than the page. */
export async function checkDraft(reply: string, context: DraftContext): Promise<Result<"draft.check">> {
  const { description, target, page } = context;
  const document = documentIn(reply, target);
  // This comes first, because reading a flow already looks at the files and templates that it names.
  const unasked = nestedSteps(document.toJS())
    .flatMap((step) => reachOf(step, context))
    .filter((thing) => !mentions(description, thing));
  if (unasked.length > 0)
    throw unusable(unasked.map((thing) => `It uses ${JSON.stringify(thing)}, which your description doesn't name.`));
  const steps = readSteps(document, context);

  const [wrong, unconfirmed]: [string[], string[]] = [[], []];
  let [elements, pageChanged] = [0, false];
  for (const { step, path } of steps) {
    const keys = elementKeys(step);
    if (keys) {
      const written = keys.reduce<unknown>((value, key) => fieldsOf(value)[key], step) as Locator;
      const hasVariables = Object.values(written).some((hint) => namesIn(String(hint)).length > 0);
      const found = hasVariables ? [] : await page.find(written);
      const [first] = found;
      const isOne = found.length === 1 || (found.length > 1 && step.verb === "capture" && step.capture === "table");
      const lasting = first && written.ref ? await page.hintsFor(first) : written;
      if (isOne && lasting) {
        elements++;
        if (written.ref) document.setIn([...path, ...keys], document.createNode(asWritten(lasting)));
      } else {
        const state = hasVariables
          ? "depends on a variable"
          : first
            ? `fits ${found.length} elements`
            : "is not on the page";
        const problem = `The element of "${step.verb}", ${JSON.stringify(written)}, ${state}.`;
        const isNested = path.length > 2;
        const mayComeLater = pageChanged || hasVariables || isNested || ["if", "wait"].includes(step.verb);
        (mayComeLater && !written.ref ? unconfirmed : wrong).push(problem);
        const node = document.getIn(path);
        if (isMap(node)) node.commentBefore = " Unconfirmed: this element was not found on the page as it was.";
      }
    }
    pageChanged ||= !leavesPageAlone.includes(step.verb);
  }
  if (wrong.length > 0) throw unusable(wrong, "E004");
  return { yaml: yamlOf(document), steps: steps.length, elements, unconfirmed };
}
