import { randomInt } from "node:crypto";
import { within } from "../../node/deadline";
import { PageChanged } from "../panes/injected-script";
import type { PageScript } from "../panes/pane";
import { observeTimings } from "./timings";

/** A pane's page, or a frame in it. */
export interface PageDocument {
  script: PageScript;
  /** The start of each of its refs. */
  key: string;
  url: string;
  title: string;
  /** The document around it, and the ref of its frame there. */
  parent?: { document: PageDocument; ref: string };
}

const keyLength = 4;
const most = { frames: 30, depth: 5 };
// Numbering starts at random, so that a ref from an earlier run of the app can't name an element of this one.
let keysGiven = randomInt(26 ** keyLength);

function nextKey(): string {
  const number = keysGiven++;
  const letters = Array.from({ length: keyLength }, (_, place) => 97 + (Math.floor(number / 26 ** place) % 26));
  return String.fromCharCode(...letters);
}

/** The page, then its visible frames of any origin. A frame that is loading or doesn't answer is left out. */
export async function documentsOf(
  script: PageScript,
  signal: AbortSignal,
  parent?: PageDocument["parent"],
  depth = 0,
): Promise<[PageDocument, ...PageDocument[]]> {
  const { frames, url, title, key: known } = await script.call("surveyDocument", undefined, signal);
  const key = known ?? (await script.call("keyDocument", nextKey(), signal));
  const document = { script, key, url, title, parent };
  const inside = frames.slice(0, depth < most.depth ? most.frames : 0).map(async (number) => {
    const enter = async (signal: AbortSignal) =>
      documentsOf(await script.frame(number, signal), signal, { document, ref: `${key}${number}` }, depth + 1);
    return within(observeTimings.frameAnswers, () => new PageChanged(), signal, enter).catch(() => []);
  });
  const found = (await Promise.all(inside)).flat();
  signal.throwIfAborted();
  return [document, ...found];
}

/** A form that is sent with GET leaves its password in the address. */
export function withoutPassword(url: string): string {
  return url.replace(/([?&#][^=&#]*(?:passw(?:or)?d|passcode|pwd)[^=&#]*=|[?&#](?:pass|pw)=)[^&#]+/gi, "$1••••");
}

export function placeOf({ url, title }: PageDocument): { url: string; title: string } {
  return { url: withoutPassword(url), title: withoutPassword(title) };
}
