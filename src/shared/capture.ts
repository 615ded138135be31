import type { Role, TurnContent } from "./content";

export interface CapturedTurn extends TurnContent {
  /** Names this turn for as long as the pane stays in the conversation, while its content grows or is replaced. */
  key: string;
  /** The site's own id, given only where the config says that ids are stable. */
  site_id?: string;
  role: Role;
  /** False while the turn is streaming, and for one that was cut short. */
  complete: boolean;
  /** Marks a prompt of ours, whose first block is what we sent. It is the page's text, or empty if that is the same. */
  shown?: string;
  /** When the turn appeared, if the pane surely saw it being made, as opposed to being loaded. */
  made_at?: number;
  /** The model that wrote a reply, where the page says. */
  model?: string;
}

/** A run of consecutive turns that a pane showed, on its way to the archive. */
export interface Capture {
  target: string;
  /** A UUID made when the pane entered the conversation. It ties captures together until `site_id` is known. */
  visit: string;
  /** The conversation's id in the site's URL, which is the id in its official export too. */
  site_id?: string;
  url?: string;
  title?: string;
  /** The run begins with the conversation's first turn. Otherwise it has to be placed by its neighbours. */
  from_start: boolean;
  turns: CapturedTurn[];
  /** Turns were made up to this time while history was off. That is remembered, and none of these turns is stored. */
  history_off_until?: number;
}
