import type { PageRequest, Received } from "../../panes/requests";
import { bounds } from "./bounds";
import { FieldReader, type Piece } from "./fields";
import { bodyReader, isHeartbeat, readMessage, type Frame } from "./frames";
import { Run, type Receipt } from "./run";
import type { Hint, Sign } from "./signs";

/** The runs that differ only in their bare `id`. If no id ever comes twice, they number events and all are one run. */
interface Family {
  all: Run;
  byId: Map<string | undefined, Run>;
  idsRepeat: boolean;
}

/** This many different ids, none of them repeated, are taken to number events. */
const eventIds = 3;
/** The shape of a body that is read as plain text. */
export const plainText = "body";

/** What has come in one response, over one socket, or in the responses of one long poll. */
export class Source {
  readonly requests = new Set<PageRequest>();
  readonly signs: Sign[] = [];
  /** The order of the latest event that gave each hint. */
  readonly hints = new Map<Hint, number>();
  /** The order of the latest event, not counting heartbeats. */
  lastOrder = 0;
  private readonly families = new Map<string, Family>();
  private readonly lastInField = new Map<string, Run>();
  private readonly readers = new WeakMap<PageRequest, (text: string) => void>();
  private readonly framed = new WeakSet<PageRequest>();
  private size = 0;
  private frames = 0;
  private hadMessage = false;
  private receipt?: Receipt;
  private readonly fields = new FieldReader({
    piece: (piece) => this.add(piece),
    sign: (meaning, ids) => {
      const { kind } = meaning;
      if (kind === "promise" || kind === "unfinished" || kind === "start")
        return void this.hints.set(kind, this.lastOrder);
      this.signs.push({ ...meaning, ids, order: this.lastOrder, at: this.receipt?.at ?? 0 });
      if (this.signs.length > bounds.signs) this.signs.shift();
    },
  });

  constructor(private readonly nextOrder: () => number) {}

  /** It has had events, as opposed to being one document. */
  get isStream(): boolean {
    return this.frames > 1 || this.hadMessage;
  }

  get runs(): Run[] {
    return [...this.families.values()].flatMap(({ all, byId, idsRepeat }) =>
      !idsRepeat && byId.size >= eventIds ? [all] : [...byId.values()],
    );
  }

  take({ request, text, message }: Received, at: number): void {
    this.requests.add(request);
    // A run that lacks its end would pass for a whole one, so with too much to keep, nothing is kept.
    if (this.size > bounds.text) return this.families.clear();
    this.receipt = { request, at, order: this.lastOrder };
    this.hadMessage ||= message !== undefined;
    if (message) return readMessage(message.name, text, this.onFrame);
    const read = this.readers.get(request) ?? bodyReader(this.onFrame);
    this.readers.set(request, read);
    // A reply in plain text may itself be JSON, so a body is also read as text until it has had a second frame.
    if (!this.framed.has(request)) {
      this.advance();
      this.add({ text, shape: plainText, field: plainText, ids: {}, auxiliary: false, patch: "append" });
    }
    read(text);
    if (this.frames > 1 && !this.framed.has(request)) this.forgetPlainText(request);
  }

  private readonly onFrame = (frame: Frame): void => {
    this.frames++;
    if (isHeartbeat(frame)) return;
    this.advance();
    this.fields.read(frame);
  };

  private advance(): void {
    this.lastOrder = this.nextOrder();
    if (this.receipt) this.receipt = { ...this.receipt, order: this.lastOrder };
  }

  private forgetPlainText(request: PageRequest): void {
    this.framed.add(request);
    for (const [key, { all }] of this.families) if (all.shape === plainText) this.drop(key);
    this.lastInField.delete(plainText);
  }

  private add(piece: Piece): void {
    const { receipt } = this;
    if (!receipt) return;
    const patched = piece.patch === "append" ? this.lastInField.get(piece.field) : undefined;
    for (const run of patched ? [patched] : this.runsFor(piece, receipt)) {
      this.size -= run.size;
      run.add(piece, receipt);
      this.size += run.size;
      this.lastInField.set(piece.field, run);
    }
    if (this.lastInField.size > bounds.runs) this.lastInField.clear();
  }

  private runsFor(piece: Piece, receipt: Receipt): Run[] {
    const { shape, auxiliary, ids, patch } = piece;
    const key = [shape, auxiliary, ids.conversation, ids.message, ids.part, patch && receipt.order].join();
    const family = this.families.get(key) ?? { all: new Run(piece, receipt), byId: new Map(), idsRepeat: false };
    this.families.delete(key);
    this.families.set(key, family);
    if (this.families.size > bounds.runs) this.drop(this.families.keys().next().value ?? "");

    const { all, byId } = family;
    if (!family.idsRepeat && byId.size >= eventIds * 4) return [all];
    family.idsRepeat ||= byId.has(ids.id);
    const own: Run = byId.get(ids.id) ?? new Run(piece, receipt);
    if (byId.size < bounds.runs) byId.set(ids.id, own);
    return family.idsRepeat ? [own] : [all, own];
  }

  private drop(key: string): void {
    const family = this.families.get(key);
    for (const run of family ? [family.all, ...family.byId.values()] : []) this.size -= run.size;
    this.families.delete(key);
  }
}
