import { flowFaultText } from "./flow-fault-text";

type Fault = Exclude<keyof typeof flowFaultText, "badLine">;

/**
 * The main process reports a flow's faults as English sentences, without a cause. These patterns recognise the common
 * ones, and their groups are the values of the catalogue's text. The group `rest` is what the catalogue leaves unsaid.
 */
const patterns: Record<Fault, RegExp> = {
  noSteps: /^a flow needs "steps:"/,
  noList: /^it needs "(\w+):", with a list/,
  unknownStep: /^"(.*)" is not a step\./s,
  unknownOption: /^"(.*)" means nothing here\./s,
  unknownSite: /^There is no target "(.*?)"\./,
  twoSteps: /^"(\w+)" and "(\w+)" are two steps\./,
  missing: /^"([^"]*)" is missing\.$/,
  empty: /^"([^"]*)":? is empty\.$/,
  badValue: /^"([^"]*)"(?:: (?<rest>.*)| can't be (?:a list|["{\d]|true|false).*)$/s,
  unset: /^\{\{(.*)\}\} is not set by/,
  noReply: /^there is no reply to use yet\./,
  tab: /^it is indented with a tab\./,
  braces: /^text that begins with \{\{ needs quotes/,
  comment: /^YAML would drop the text from #/,
  contains: /^Expected the value to contain "(.*)"\.$/s,
  lacks: /^Expected the value not to contain "(.*)"\.$/s,
  equals: /^Expected the value to equal "(.*)"\.$/s,
  matches: /^Expected the value to match (\/.*\/)\.$/s,
  atLeast: /^Expected the value to be at least (\S+)\.$/,
  atMost: /^Expected the value to be at most (\S+)\.$/,
};

/** One of those sentences in the person's language, or nothing if it is not among them. */
export function translateFlowFault(message: string): { words: string; rest?: string } | undefined {
  for (const fault of Object.keys(patterns) as Fault[]) {
    const found = patterns[fault].exec(message);
    if (found) return { words: flowFaultText[fault](found[1] ?? "", found[2] ?? ""), rest: found.groups?.rest };
  }
  return undefined;
}
