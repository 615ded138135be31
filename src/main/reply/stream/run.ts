import { wordingOf } from "../../../shared/markdown/wording";
import type { PageRequest } from "../../panes/requests";
import type { Ids, Piece } from "./fields";
import { answerIn } from "./own-markdown";

/** When and where a piece arrived. `order` counts events across all of an exchange's sources. */
export interface Arrival {
  order: number;
  at: number;
  request: PageRequest;
}

/** One way to put a run's pieces together. */
export interface Reading {
  run: Run;
  text: string;
  wording: string;
}

/** Pieces this long that begin alike are drafts of one text, since deltas are short. */
const draftStart = 200;

/** The pieces that came in one place of one message. They are either deltas or ever longer drafts of its text. */
export class Run {
  readonly shape: string;
  readonly ids: Ids;
  readonly aside: boolean;
  /** How many pieces brought something new. */
  pieces = 0;
  last: Arrival;
  private joined: string | undefined = "";
  private latest = "";
  private grew = 0;
  private cached?: Reading[];

  constructor(
    { shape, ids, aside }: Piece,
    readonly first: Arrival,
  ) {
    [this.shape, this.ids, this.aside, this.last] = [shape, { ...ids }, aside, first];
  }

  get size(): number {
    return (this.joined?.length ?? 0) + this.latest.length;
  }

  /** The likelier reading comes first. */
  get readings(): Reading[] {
    if (this.cached) return this.cached;
    const drafts = this.joined === undefined || this.grew * 2 >= this.pieces;
    const texts = new Set(drafts ? [this.latest, this.joined] : [this.joined, this.latest]);
    return (this.cached = [...texts].flatMap((whole) => {
      const text = answerIn(whole ?? "");
      return text === "" ? [] : [{ run: this, text, wording: wordingOf(text) }];
    }));
  }

  add({ text, ids, patch }: Piece, arrival: Arrival): void {
    if (text === "") return;
    const { latest } = this;
    if (ids.id !== this.ids.id) this.ids.id = undefined;
    if (patch === "append") {
      // What a patch adds to is the field's latest value.
      [this.joined, this.latest] = [undefined, latest + text];
    } else {
      const isDraft = latest.length > draftStart && text.startsWith(latest.slice(0, draftStart));
      this.joined = isDraft || this.joined === undefined ? undefined : this.joined + text;
      this.latest = text;
      // A draft may end in a cursor.
      if (latest !== "" && text !== latest && text.startsWith(latest.slice(0, Math.max(1, latest.length - 2))))
        this.grew++;
    }
    if (patch === "append" || text !== latest) this.pieces++;
    this.last = arrival;
    this.cached = undefined;
  }
}
