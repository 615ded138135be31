import { BridgeError, hasReason } from "../../../shared/errors";
import type { ParsedParams } from "../../../shared/methods";
import type { JobNote } from "../../../shared/methods/jobs";
import type { SyncResult } from "../../../shared/methods/sync";
import type { Archive } from "../../archive/archive";
import type { RunningJob } from "../../../shared/running-job";
import { captureOf } from "../../capture/capture-of";
import type { Chat } from "../../sessions/chat";
import { enter, ready } from "../../conversation/navigation";
import { blocksOf, type Turn } from "../../conversation/transcript";
import { GrowthWatch } from "./growth";
import { withModels } from "./models";
import { statusesOf, stopIfRefused } from "./refusal";
import { Settling } from "./settling";
import { arrives, listSidebar, type Listed } from "./sidebar";
import { readWholeThread } from "../../reader/whole-thread";
import { syncTimings } from "./timings";

const maxFailuresInARow = 5;

/** Archives what the sidebar lists. The archive is the only record of progress, so any interruption can be resumed. */
export async function sync(
  chat: Chat,
  archive: Archive,
  { limit, refresh, all, restore_deleted, orderFile }: ParsedParams<"sync"> & { orderFile: string },
  { signal, update }: RunningJob,
): Promise<SyncResult> {
  const { page, name } = chat;
  await ready(page, signal).catch((error: unknown) => {
    stopIfRefused(page, 0, true);
    throw error;
  });
  const siteTitle = page.signals.title;
  const onFound = (count: number) => update({ summary: `Reading the sidebar: ${count} found` });
  const { listed, cut } = await listSidebar(chat, { limit, signal, onFound });

  /** `held` is the id of a conversation that the archive has whole. */
  const due: (Listed & { held?: string })[] = [];
  const excluded: SyncResult["excluded"] = [];
  for (const row of listed) {
    const reason = await archive.reasonToSkip(name, row.siteId, restore_deleted);
    if (reason) excluded.push({ title: row.title, url: row.url, reason });
    const stored = reason ? undefined : await archive.find(name, row.siteId);
    if (!reason && (refresh || all || !stored?.whole))
      due.push({ ...row, held: stored?.whole ? stored.id : undefined });
  }
  const result: SyncResult = {
    target: name,
    found: listed.length,
    archived: 0,
    grown: 0,
    skipped: listed.length - due.length - excluded.length,
    failed: [],
    ...(excluded.length > 0 && { excluded }),
    list_cut: cut,
  };
  const notes: JobNote[] = excluded.map(({ reason }) => ({ kind: "skipped", excluded: reason }));
  let done = 0;
  const report = () => {
    const { archived, skipped, failed } = result;
    const summary = `${archived} archived, ${skipped} already held${failed.length > 0 ? `, ${failed.length} failed` : ""}`;
    const counts = {
      archived,
      held: skipped,
      skipped: excluded.length,
      unread: failed.length,
      list_cut: Number(cut !== undefined),
    };
    update({ done, total: due.length, summary, counts, notes });
  };
  report();

  const settling = new Settling(page);
  let failures = 0;
  const growth = new GrowthWatch(
    orderFile,
    listed.map(({ siteId }) => siteId),
  );
  const unread = new Set<string>();
  const turnsIn = async (id: string) => (await archive.show(id, { signal, progress: () => {} })).turns.length;
  for (const row of due) {
    done++;
    if (row.held && !refresh && !growth.mayHaveGrown(row.siteId)) {
      result.skipped++;
      continue;
    }
    const before = row.held ? await turnsIn(row.held) : 0;
    const since = Date.now();
    const fault = await store(chat, archive, row, { siteTitle, settling }, signal).catch((error: unknown) => {
      const pageFailed = hasReason(error, "load_timeout", "unreachable", "page_changed", "pane_crashed");
      if (signal.aborted || page.closed || !pageFailed) throw error;
      return error;
    });
    const reason = fault?.message;
    if (fault) notes.unshift({ kind: "failed", name: row.title, url: row.url, target: name, error: fault.toJSON() });
    if (reason) {
      result.failed.push({ title: row.title, url: row.url, reason });
      unread.add(row.siteId);
    } else {
      const grew = row.held !== undefined && (await turnsIn(row.held)) > before;
      if (row.held) growth.noteRead(row.siteId, grew);
      if (grew) result.grown++;
      if (!(await archive.find(name, row.siteId))?.whole)
        (result.partial ??= []).push({ title: row.title, url: row.url });
      result[row.held && !grew && !refresh ? "skipped" : "archived"]++;
    }
    report();
    stopIfRefused(page, since, reason !== undefined);
    // A conversation that was deleted, or shows only in part, says nothing about the next.
    const answered = page.transcript.turns.length > 0 || statusesOf(page, since).includes(404);
    failures = reason && !answered ? failures + 1 : 0;
    if (failures >= maxFailuresInARow && row !== due.at(-1))
      throw new BridgeError(
        "E012",
        `Sync stopped after ${failures} conversations in a row could not be read; ${result.archived} archived. The last: ${reason}`,
      );
  }
  report();
  // A plain sync has not looked at those that it held, so it can't vouch for their places.
  const readAll = all || refresh || result.skipped === 0;
  if (readAll && limit === 0) growth.save(unread);
  return result;
}

/** Returns what went wrong, unless the archive now has all that the site shows of the conversation. */
async function store(
  chat: Chat,
  archive: Archive,
  row: Listed,
  { siteTitle, settling }: { siteTitle: string; settling: Settling },
  signal: AbortSignal,
): Promise<BridgeError | undefined> {
  const { page } = chat;
  const since = Date.now();
  await enter(page, row.url, signal);
  const shown = () => page.transcript.siteId === row.siteId && page.transcript.turns.length > 0;
  const stopped = () => page.humanCheck || page.signedOut;
  const failing = () => page.signals.errors.length > 0 || statusesOf(page, since).some((status) => status >= 400);
  await arrives(page, { since, quietMs: syncTimings.firstTurn }, () => shown() || stopped() || failing(), signal);
  await arrives(page, { since, quietMs: syncTimings.turnAfterError }, () => shown() || stopped(), signal);
  if (!shown()) {
    const status = statusesOf(page, since).find((status) => status >= 400);
    return new BridgeError(
      "not_shown",
      status ? `The site answered HTTP ${status}.` : "No turns showed. If it has some, run `ai-cli-bridge doctor`.",
    );
  }
  const { transcript } = page;
  await settling.wait(since, signal);
  const whole = await withModels(page, signal, () => readWholeThread(page, signal, true));
  await page.until(page.config.timeouts.response_wait * 1000, signal, () => !chat.replying);
  if (!(await chat.capturer.save(page, transcript)))
    return new BridgeError("temporary", "It is a temporary chat, which is never stored.");
  // Some sites name a conversation only in the sidebar.
  if (row.title && [siteTitle, ""].includes(transcript.title))
    await archive.capture({ ...captureOf(chat.name, transcript), title: row.title });
  if (!whole)
    return new BridgeError("stored_in_part", "Its earlier turns did not load; the rest is stored as partial.");
  return transcript.turns.every(wasReadInFull) || (await archive.find(chat.name, row.siteId))?.whole
    ? undefined
    : new BridgeError("stored_in_part", "Part of it could not be read; it is stored as partial.");
}

/** Whether we have all that the site shows of a turn. That can be so of a reply that was stopped half-way. */
function wasReadInFull(turn: Turn): boolean {
  return !turn.open && turn.ending !== "unconfirmed" && !blocksOf(turn).some(({ partial }) => partial);
}
