import type { Capture } from "../../../shared/capture";
import { BridgeError } from "../../../shared/errors";
import { safeName } from "../../../shared/file-names";
import type { ParsedParams, Result } from "../../../shared/methods";
import type { Conversation } from "../../../shared/methods/archive";
import type { ExportOptions } from "../archive";
import type { Work } from "../operations";
import { listConversations } from "../search/filters";
import { Search } from "../search/search";
import type { Database } from "../store/database";
import { hashOf } from "../store/file-store";
import { readConversation } from "../store/read-conversation";
import { conversationAt, conversationNamed } from "../store/rows";
import type { Destination } from "./destination";
import { FolderDestination } from "./folder";
import { rendererFor } from "./render";

const reportEveryMs = 50;

function select(db: Database, { ids, all, search, ...filters }: ParsedParams<"export">): number[] {
  if ([ids.length > 0, all, search !== undefined].filter(Boolean).length !== 1) {
    throw new BridgeError(
      "E014",
      "Say what to export, in one way: conversation ids, `all` or `search` (--all, --search QUERY).",
    );
  }
  if (search !== undefined) return Array.from(new Search(db, search, filters).hits(), (hit) => hit.conversation);
  if (filters.any || filters.without) throw new BridgeError("E014", "--any and --without go with --search QUERY.");
  if (all) return listConversations(db, { ...filters, limit: 0, offset: 0 }, "pk").map(({ pk }) => pk);
  const unused = (["role", "type", "since", "until", "tags", "starred"] as const).find(
    (name) => filters[name] !== undefined,
  );
  if (unused) {
    throw new BridgeError(
      "E014",
      `--${unused === "tags" ? "tag" : unused} chooses conversations, so it goes with --all or --search, not with ids. To write only some blocks, use --only.`,
    );
  }
  return [...new Set(ids.map((id) => conversationNamed(db, id).pk))];
}

export function exportArchived(work: Work, params: ParsedParams<"export">): Promise<Result<"export">> {
  const store = work.store();
  const chosen = store.db.read(() => select(store.db, params)).sort((a, b) => a - b);
  const readers = chosen.map((pk) => () => {
    return store.db.read(() => {
      const row = conversationAt(store.db, pk);
      return row && readConversation(store, row);
    });
  });
  return write(work, readers, params);
}

export function exportCapture(work: Work, capture: Capture, options: ExportOptions): Promise<Result<"export">> {
  const turns = capture.turns.map(({ role, complete, blocks, thinking }, index) => ({
    id: String(index + 1),
    parent_id: index === 0 ? null : String(index),
    role,
    created_at: null,
    complete,
    blocks: blocks.map(({ ref: _ref, ...block }) => block),
    ...(thinking && { thinking }),
    ...(index === 0 && !capture.from_start && { after_gap: true }),
  }));
  const opening = turns[0]?.blocks.find((block) => block.type === "text")?.text.slice(0, 80);
  const conversation: Conversation = {
    id: hashOf(`${capture.target} ${capture.site_id ?? capture.visit}`).slice(0, 12),
    target: capture.target,
    title: capture.title || opening || "Untitled",
    url: capture.url ?? null,
    // A page doesn't say when its turns were written, and the present time would change the document on every run.
    created_at: "",
    updated_at: "",
    complete: capture.from_start && turns.every((turn) => turn.complete && !turn.blocks.some((block) => block.partial)),
    turns,
    thread: turns.map(({ id }) => id),
  };
  return write(work, [() => conversation], options);
}

async function write(work: Work, readers: (() => Conversation | undefined)[], options: ExportOptions) {
  const render = await rendererFor(options);
  const destination: Destination = options.zip
    ? new (await import("./zip")).ZipDestination(options.out)
    : new FolderDestination(options.out);
  let [conversations, empty, incomplete, whole, reported] = [0, 0, 0, false, 0];
  try {
    for (const [done, read] of readers.entries()) {
      work.checkCancelled();
      if (Date.now() - reported > reportEveryMs) {
        reported = Date.now();
        work.report({ done, total: readers.length });
      }
      const conversation = read();
      if (!conversation) continue;
      const { id, title, url, complete } = conversation;
      // The id keeps equal titles apart. A folder keeps its first name when the title changes.
      const folder = destination.folderOf(id) ?? `${safeName(title, "untitled")}-${id}`;
      const { files, problems } = render(conversation, folder.slice(0, -id.length - 1) || "conversation");
      if (files.length === 0) empty++;
      if (files.length === 0 && problems.length === 0) continue;
      const keptBefore = destination.tally.kept.length;
      await destination.add({ id, title, url, folder, complete, problems }, files);
      if (files.length > destination.tally.kept.length - keptBefore) conversations++;
      if (problems.length > 0) incomplete++;
    }
    whole = true;
  } finally {
    await destination.finish(whole);
  }
  const summary = `${conversations} exported, ${destination.tally.written} files written`;
  work.report({ done: readers.length, total: readers.length, path: destination.path, summary });
  return { out: destination.path, conversations, empty, incomplete, ...destination.tally };
}
