import { BridgeError, causeOf, messageOf, type Failure, type Reason } from "../../shared/errors";
import { translateFlowFault } from "./flow-faults";
import { problemText as text } from "./problem-text";
import { fileNameOf } from "./wording";

/** An error whose message comes from a catalogue, and is shown as it is. */
export class WordedError extends Error {}

/** The kinds of button that mend a problem. */
export type Remedy = keyof typeof text.remedies;

/** An error in the window's words. */
export interface Explanation {
  /** What happened, in the person's language. */
  lead: string;
  /** The site's own words, or the main process's where the catalogue has nothing as exact. */
  detail?: string;
  remedy?: Remedy;
}

const remedies: Partial<Record<Reason | Failure["code"], Remedy>> = {
  signed_out: "sign_in",
  unreachable: "reload",
  load_timeout: "reload",
  not_responding: "reload",
  history_off: "settings",
  cut_short: "pane",
  end_unseen: "pane",
  no_reply: "pane",
  no_stop_button: "pane",
  partly_shown: "pane",
  send_disabled: "pane",
  sent_by_hand: "pane",
  stray_attachment: "pane",
  E002: "pane",
  E003: "settings",
  E004: "settings",
  E011: "pane",
};

type Wordings = Partial<Record<string, (subject: string) => string>>;
const asText = (value: unknown) => (typeof value === "string" ? value : undefined);

export function failureOf(error: unknown): Failure {
  if (error instanceof BridgeError) return error.toJSON();
  const isFailure = typeof error === "object" && error !== null && !(error instanceof Error) && "code" in error;
  return isFailure ? (error as Failure) : { code: "E000", message: messageOf(error) };
}

/** Leaves out an error code at the start, and the sentences that tell of a command or a flag. */
export function withoutCommands(message: string): string {
  return message
    .replace(/^E\d{3} /, "")
    .split(/(?<=\.) (?=[A-Z`-])/)
    .map((sentence) => sentence.replace(/(, or|;) [^,;]*(`|--[a-z]).*$/, "."))
    .filter(
      (sentence) =>
        !/`(ai-cli-bridge|doctor|import)\b|(^|[ (])(--[a-z]|-[a-zA-Z]\b)|\b(same|its) command\b/.test(sentence),
    )
    .join(" ");
}

/** The main process's own words, which are English, for what the catalogue can't say as exactly. */
export function originalWords(message: string): string | undefined {
  const words = withoutCommands(message);
  // Only a plain word gets a capital, since a key or a file's name would then be another.
  return words ? text.original(words.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase())) : undefined;
}

/** A message about a flow in the person's language, if the catalogue has it. */
export function flowFaultOf(message: string): string | undefined {
  const fault = translateFlowFault(message);
  return fault && [fault.words, originalWords(fault.rest ?? "")].join(" ").trim();
}

/** Words anything that was thrown, or an error's JSON. `site` is the label of the site that it is about. */
export function explain(error: unknown, site = text.theSite): Explanation {
  if (error instanceof WordedError) return { lead: error.message };
  const { code, message, details = {} } = failureOf(error);
  const [cause, words, path] = [details.cause, details.words, details.file].map(asText);
  const remedy = path ? "file" : (remedies[cause as Reason] ?? remedies[code]);
  const file = fileNameOf(path ?? "");
  const exact =
    (details.limit ? text.limit(site) : undefined) ??
    (text.causes as Wordings)[cause ?? ""]?.(site) ??
    (details.unconfirmed ? text.causes.end_unseen(site) : undefined) ??
    (text.disk as Wordings)[asText(details.system_code) ?? ""]?.(file);
  if (exact || words) return { lead: exact ?? text.codes[code](site), detail: words && text.says(words), remedy };

  const { line } = details;
  const lead = path
    ? typeof line === "number"
      ? text.badLine(file, line)
      : text.badFile(file)
    : text.codes[code](site);
  // The lead has named the file and the line, with which such a message starts.
  const rest = path && message.startsWith(path) ? message.slice(path.length).replace(/^[^:]*: /, "") : message;
  const flowFault = /\.ya?ml$/i.test(file) ? flowFaultOf(rest) : undefined;
  return { lead, detail: flowFault ?? originalWords(rest), remedy };
}

/** The error in the past tense, if its cause is a state that a site comes out of, such as being signed out. */
export function pastProblemOf(error: unknown, site: string): string | undefined {
  return (text.past as Wordings)[causeOf(failureOf(error)) ?? ""]?.(site);
}

/** The whole explanation as one text. */
export function problemOf(error: unknown, site?: string): string {
  const { lead, detail } = explain(error, site);
  return detail ? `${lead} ${detail}` : lead;
}
