import { randomBytes } from "node:crypto";
import { BridgeError } from "../../shared/errors";
import type { ParsedParams, Result } from "../../shared/methods";
import type { Changes } from "../../shared/methods/observe";
import type { SnapshotNode } from "../../shared/page-calls/observe";
import { lineOf, outline } from "../../shared/snapshot-lines";
import type { PageScript } from "../panes/pane";
import { documentsOf, placeOf, type PageDocument } from "./documents";
import { findAll, findOne, single, type Found } from "./query";

type Scope = Pick<ParsedParams<"observe">, "within" | "interactive">;

interface Snapshot {
  id: string;
  scope: Scope;
  document: string;
  /** Each node's line, by what names the node. */
  lines: Map<string, string>;
  characters: number;
}

const kept = { snapshots: 64, characters: 16_000_000 };

/** Takes a pane's snapshots, and keeps the latest for `diff` to compare with. */
export class Snapshots {
  private readonly history: Snapshot[] = [];
  private latest?: Snapshot;

  constructor(private readonly pane: PageScript) {}

  async observe(params: ParsedParams<"observe">, signal: AbortSignal): Promise<Omit<Result<"observe">, "target">> {
    const { within, interactive, max_chars } = params;
    const documents = await documentsOf(this.pane, signal);
    const root = within && (await findOne(documents, within, signal));
    const { nodes, truncated } = await read(documents, root, interactive, signal);
    const taken = this.keep({ within, interactive }, documents[0], nodes);
    if (!params.private) this.latest = taken;
    const text = outline(nodes, max_chars);
    return { ...placeOf(documents[0]), id: taken.id, snapshot: text.snapshot, truncated: truncated || text.truncated };
  }

  async diff(params: ParsedParams<"diff">, signal: AbortSignal): Promise<Omit<Result<"diff">, "target">> {
    const { since, max_chars } = params;
    const before = since === undefined ? this.latest : this.history.find(({ id }) => id === since);
    if (!before) {
      const which = since === undefined ? "yet" : `"${since}" any more`;
      throw new BridgeError("E014", `This pane has no snapshot ${which}. Take one with \`observe\`.`);
    }
    const { within, interactive } = before.scope;
    const documents = await documentsOf(this.pane, signal);
    const root = within && single(await findAll(documents, within, signal));
    const page = within && !root ? { nodes: [], truncated: false } : await read(documents, root, interactive, signal);
    const after = this.keep(before.scope, documents[0], page.nodes);
    if (!params.private) this.latest = after;
    const changes = compare(before, after, max_chars);
    return { ...placeOf(documents[0]), id: after.id, ...changes, truncated: changes.truncated || page.truncated };
  }

  /** A page that hasn't changed keeps its id, so that polling doesn't push other callers' snapshots out. */
  private keep(scope: Scope, { key: document }: PageDocument, nodes: SnapshotNode[]): Snapshot {
    const lines = linesOf(nodes);
    const { history } = this;
    const twin = history.findIndex(
      (old) =>
        old.document === document &&
        old.lines.size === lines.size &&
        JSON.stringify(old.scope) === JSON.stringify(scope) &&
        [...lines].every(([key, line]) => old.lines.get(key) === line),
    );
    const characters = [...lines.values()].reduce((sum, line) => sum + line.length, 0);
    const [known] = twin < 0 ? [] : history.splice(twin, 1);
    const snapshot = known ?? { id: randomBytes(4).toString("hex"), scope, document, lines, characters };
    history.push(snapshot);
    const held = () => history.reduce((sum, old) => sum + old.characters, 0);
    while (history.length > kept.snapshots || (history.length > 2 && held() > kept.characters)) history.shift();
    return snapshot;
  }
}

type Compared = Pick<Snapshot, "document" | "lines">;

const linesOf = (nodes: SnapshotNode[]) =>
  new Map(nodes.map((node) => [`${node.ref} ${node.run ?? ""}`, lineOf(node)]));

/** What differs between two snapshots, in up to `room` characters. */
function compare(before: Compared, after: Compared, room: number): Changes {
  const navigated = after.document !== before.document;
  const earlier = navigated ? new Map<string, string>() : before.lines;

  const changes: Pick<Changes, "added" | "removed" | "changed"> = { added: [], removed: [], changed: [] };
  let truncated = false;
  const fits = (text: string) => {
    if (text.length > room) truncated = true;
    return text.length <= room && (room -= text.length) >= 0;
  };
  for (const [key, line] of after.lines) {
    const old = earlier.get(key);
    if (old === undefined) {
      if (fits(line)) changes.added.push(line);
    } else if (old !== line && fits(old + line)) changes.changed.push({ before: old, after: line });
  }
  for (const [key, line] of earlier) if (!after.lines.has(key) && fits(line)) changes.removed.push(line);
  return { navigated, ...changes, truncated };
}

/** Reads the whole page, and returns a function that says what has changed since. No pane's history is touched. */
export async function watchForChanges(pane: PageScript, room: number, signal: AbortSignal) {
  const take = async (signal: AbortSignal) => {
    const documents = await documentsOf(pane, signal);
    const { nodes, truncated } = await read(documents, undefined, false, signal);
    return { document: documents[0].key, lines: linesOf(nodes), truncated };
  };
  const before = await take(signal);
  return async (signal: AbortSignal): Promise<Changes> => {
    const after = await take(signal);
    const changes = compare(before, after, room);
    return { ...changes, truncated: changes.truncated || after.truncated };
  };
}

/** The nodes of the page or of one element, with each frame's below the frame. */
async function read(
  documents: [PageDocument, ...PageDocument[]],
  root: Found | undefined,
  interactive: boolean,
  signal: AbortSignal,
): Promise<{ nodes: SnapshotNode[]; truncated: boolean }> {
  const nodes: SnapshotNode[] = [];
  let truncated = false;
  const add = async ({ script }: PageDocument, depth: number, ref?: string) => {
    const part = await script.call("snapshotNodes", { root: ref, interactive }, signal);
    truncated ||= part.truncated;
    for (const node of part.nodes) {
      nodes.push({ ...node, depth: depth + node.depth });
      const frame = node.role === "iframe" && documents.find(({ parent }) => parent?.ref === node.ref);
      if (frame) await add(frame, depth + node.depth + 1);
    }
  };
  await add(root?.document ?? documents[0], 0, root?.element.ref);
  return { nodes, truncated };
}
