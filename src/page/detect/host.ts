import type { Parts } from "../dom/parts";
import type { Query } from "../dom/query";
import type { Turn } from "../read/turn";

/** Our prompt's element, found before any selector matched the turns. */
export interface DetectedEcho {
  element: Element;
  /** Whether a turn was in the page before the prompt was sent. */
  predates(turn: Element): boolean;
}

/** What detection needs from the rest of the page script. */
export interface DetectorHost {
  /** Searches the document and its open shadow roots. */
  readonly query: Query;
  /** The matches of the selectors in use, detected ones included. */
  parts(): Parts;
  turns(): readonly Turn[];
  inTurn(element: Element): boolean;
  composer(): HTMLElement | undefined;
  sendButtons(): Element[];
  /** Whether the site puts its newest turn first, if that is known. */
  newestFirst(): boolean | undefined;
  /** Applies pending DOM changes, so that the answers above are current. */
  refresh(): void;
  onSelectorsChanged(): void;
  onEchoDetected(echo: DetectedEcho): void;
}
