import type { PageConfig } from "../../shared/config";
import type { Role, TurnContent } from "../../shared/content";

export interface TurnElements {
  /** A match of `message_blocks`; absent for an artifact or image that no turn precedes. */
  element?: Element;
  /** Matches of `canvas_blocks` and `image_blocks` that follow the turn outside its element. */
  beside: Element[];
  role: Role;
}

/** Reads one turn as the page shows it now, without clicking, scrolling or fetching. */
export function readTurn({ element }: TurnElements, _config: PageConfig): TurnContent {
  const text = element instanceof HTMLElement ? element.innerText.trim() : "";
  return { blocks: text ? [{ type: "text", text }] : [] };
}
