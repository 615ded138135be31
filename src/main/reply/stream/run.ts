import { wordingOf } from "../../../shared/markdown/wording";
import type { PageRequest } from "../../panes/requests";
import type { Ids, Piece } from "./fields";
import { answerIn } from "./own-markdown";

/** When and where a piece arrived. `order` counts events across all of an exchange's sources. */
export interface Receipt {
  order: number;
  at: number;
  request: PageRequest;
}

/** One way to put a run's pieces together. */
export interface Assembly {
  run: Run;
  text: string;
  wording: string;
}

/** Pieces this long that begin alike are drafts of one text, since deltas are short. */
const draftStart = 200;

/** The pieces that came in one place of one message. They are either deltas or ever longer drafts of its text. */
export class Run {
  readonly shape: string;
  /** The ids that all of its pieces have had. */
  readonly ids: Ids;
  readonly auxiliary: boolean;
  /** How many pieces brought something new. */
  pieces = 0;
  last: Receipt;
  private joined: string | undefined = "";
  private latest = "";
  private grew = 0;
  private cached?: Assembly[];

  constructor(
    { shape, ids, auxiliary }: Piece,
    readonly first: Receipt,
  ) {
    [this.shape, this.ids, this.auxiliary, this.last] = [shape, { ...ids }, auxiliary, first];
  }

  get size(): number {
    return (this.joined?.length ?? 0) + this.latest.length;
  }

  /** The likelier assembly comes first. */
  get assemblies(): Assembly[] {
    if (this.cached) return this.cached;
    const drafts = this.joined === undefined || this.pieces === 1 || this.grew * 2 >= this.pieces;
    const texts = new Set(drafts ? [this.latest, this.joined] : [this.joined, this.latest]);
    return (this.cached = [...texts].flatMap((whole) => {
      const text = answerIn(whole ?? "");
      return text === "" ? [] : [{ run: this, text, wording: wordingOf(text) }];
    }));
  }

  add({ text, ids, patch }: Piece, receipt: Receipt): void {
    if (text === "") return;
    const { latest } = this;
    for (const kind in this.ids) if (ids[kind] !== this.ids[kind]) this.ids[kind] = undefined;
    if (patch === "append") {
      // What a patch adds to is the field's latest value.
      [this.joined, this.latest] = [undefined, latest + text];
    } else {
      const isDraft = latest.length > draftStart && text.startsWith(latest.slice(0, draftStart));
      this.joined = isDraft || this.joined === undefined ? undefined : this.joined + text;
      this.latest = text;
      // A draft may end in a cursor or in closing tags, so only its words are compared.
      if (this.joined !== undefined && text !== latest && continues(text, latest)) this.grew++;
    }
    if (patch === "append" || text !== latest) this.pieces++;
    this.last = receipt;
    this.cached = undefined;
  }
}

function continues(text: string, earlier: string): boolean {
  const start = wordingOf(earlier);
  return start !== "" && wordingOf(text).startsWith(start);
}
