import { BridgeError } from "../../shared/errors";
import type { Result } from "../../shared/methods";
import type { ElementInfo, Locator } from "../../shared/methods/observe";
import type { Match } from "../../shared/page-calls/observe";
import { lineOf } from "../../shared/snapshot-lines";
import type { PageScript } from "../panes/pane";
import { documentsOf, type PageDocument } from "./documents";

export type Found = Match & { document: PageDocument };

/** The best matches of all the documents: the page's first, then each frame's. */
export async function findAll(documents: PageDocument[], locator: Locator, signal: AbortSignal): Promise<Found[]> {
  const lists = documents.map(async (document) => {
    const matches = await document.script.call("locate", locator, signal);
    if ("obstacle" in matches) throw new BridgeError("E004", `${matches.obstacle}. Correct the locator.`);
    return matches.map((match) => ({ ...match, document }));
  });
  const best = highest((await Promise.all(lists)).flat(), "score");
  const chosen = locator.nth === undefined ? undefined : best.at(locator.nth);
  return locator.nth === undefined ? best : chosen ? [chosen] : [];
}

function highest(found: Found[], measure: "score" | "whole"): Found[] {
  const top = found.reduce((highest, match) => Math.max(highest, match[measure]), 0);
  return found.filter((match) => match[measure] === top);
}

/** The one that was meant, if that is clear: "Save" means the button "Save" rather than "Save as". */
export function single(found: Found[]): Found | undefined {
  const best = highest(found, "whole");
  return best.length === 1 ? best[0] : undefined;
}

export async function findOne(documents: PageDocument[], locator: Locator, signal: AbortSignal): Promise<Found> {
  const found = await findAll(documents, locator, signal);
  const one = single(found);
  if (one) return one;
  throw found.length > 0 ? ambiguous(locator, found) : await missing(documents, locator, signal);
}

export function withCandidates(message: string, all: ElementInfo[]): BridgeError {
  const candidates = all.slice(0, 10);
  const list = candidates.map((element) => `\n  ${lineOf(element, 60)}`).join("");
  return new BridgeError("E004", `${message}${list && ` Candidates:${list}`}`, { candidates });
}

export function ambiguous(locator: Locator, found: Found[]): BridgeError {
  return withCandidates(
    `${found.length} elements match ${JSON.stringify(locator)}. Add a hint or nth, or use a ref.`,
    found.map(({ element }) => element),
  );
}

export async function missing(documents: PageDocument[], locator: Locator, signal: AbortSignal): Promise<BridgeError> {
  const { ref, nth, ...hints } = locator;
  if (ref) {
    const cause = documents.some(({ key }) => ref.startsWith(key)) ? "has left the page" : "is not from this page";
    return withCandidates(`The ref ${ref} ${cause}. Take a new snapshot with \`observe\`.`, []);
  }
  const tooFew = nth === undefined ? [] : await findAll(documents, hints, signal);
  const near = await Promise.all(documents.map(({ script }) => script.call("nearMisses", hints, signal)));
  const candidates = tooFew.length > 0 ? tooFew : near.flat().sort((a, b) => b.score - a.score);
  return withCandidates(
    `Nothing ${locator.visible === false ? "hidden" : "visible"} matches ${JSON.stringify(locator)}. See what is there with \`observe\`.`,
    candidates.map(({ element }) => element),
  );
}

export async function query(
  pane: PageScript,
  locator: Locator,
  limit: number,
  signal: AbortSignal,
): Promise<Result<"query">> {
  const documents = await documentsOf(pane, signal);
  const found = await findAll(documents, locator, signal);
  if (found.length === 0) throw await missing(documents, locator, signal);
  return { total: found.length, matches: found.slice(0, limit).map(({ element }) => element) };
}
