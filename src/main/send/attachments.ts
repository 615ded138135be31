import { accessSync, constants, statSync } from "node:fs";
import { basename, parse } from "node:path";
import { eventually } from "../../node/deadline";
import { BridgeError, systemCode } from "../../shared/errors";
import { limits } from "../../shared/limits";
import type { Chat } from "../sessions/chat";
import { load, ready } from "../conversation/navigation";
import { notFound } from "../conversation/not-found";

export interface Attachment {
  path: string;
  name: string;
  bytes: number;
}

export function sizeText(bytes: number): string {
  return bytes < 1024
    ? `${bytes} B`
    : bytes < 2 ** 20
      ? `${(bytes / 1024).toFixed(1)} KB`
      : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export function checkAttachment(path: string): Attachment {
  const unusable = (problem: string) => new BridgeError("E009", `Can't attach ${path}: ${problem}. Nothing was sent.`);
  let stats;
  try {
    stats = statSync(path);
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw unusable(
      systemCode(error) === "EACCES"
        ? "it is not readable. Check its permissions"
        : "it does not exist. Check the path",
    );
  }
  if (!stats.isFile()) throw unusable("it is not a file. Name a file");
  if (stats.size >= limits.attachmentBytes)
    throw unusable(`it is ${sizeText(stats.size)}, and a file must be under 10 MB. Attach a smaller one`);
  return { path, name: basename(path), bytes: stats.size };
}

/** The files in the composer that have not been sent. */
export async function pendingChips({ page, sentChips }: Chat, signal: AbortSignal) {
  const { busy, chips } = await page.pane.call("attachments", undefined, signal);
  return { busy, chips: chips.filter(({ ref, text }) => !sentChips.has(`${ref} ${text}`)) };
}

/** Attaches the files and waits until the site shows each of them as uploaded. */
export async function attach(
  chat: Chat,
  files: Attachment[],
  signal: AbortSignal,
  uploaded: (file: Attachment) => void,
): Promise<void> {
  const { page } = chat;
  const { name, selectors, timeouts } = page.config;
  const confirms = Boolean(selectors.upload_confirmation?.length);
  const errorsBefore = page.signals.errors;
  const siteError = () => page.signals.errors.find((words) => !errorsBefore.includes(words));
  const failed = (file: Attachment, cause: string) =>
    new BridgeError(
      "E009",
      `${name} did not take ${file.name}: ${cause}. Nothing was sent. Check its size and type, then retry.`,
    );
  const shown = (file: Attachment, chips: { text: string }[]) =>
    chips.some(({ text }) => text.includes(parse(file.name).name.slice(0, 20)));

  // One at a time shows which file failed. With no confirmation, a second file could replace the first unseen.
  let done = 0;
  for (const group of confirms ? files.map((file) => [file]) : [files]) {
    const [file] = group;
    if (!file) continue;
    const startedAt = new Date().toISOString();
    const input = await fileInput(chat, signal);
    if (group.length > 1 && !input.multiple)
      throw failed(
        file,
        "its file input takes one file, and without selectors.upload_confirmation more can't be confirmed",
      );
    await page.pane.setFiles(
      input.ref,
      group.map(({ path }) => path),
      signal,
    );
    done += group.length;
    const confirmed = await eventually(timeouts.file_upload * 1000, signal, async () => {
      const { busy, chips } = await pendingChips(chat, signal);
      const all = chips.length >= done || files.slice(0, done).every((each) => shown(each, chips));
      return siteError() !== undefined || (!busy && (all || !confirms));
    });
    const complaint = confirms
      ? undefined
      : page.pane.console.find(({ level, time }) => level === "error" && time >= startedAt);
    if (siteError() ?? complaint) throw failed(file, `it says "${siteError() ?? complaint?.text.slice(0, 200)}"`);
    if (!confirmed) throw failed(file, `no confirmation showed within ${timeouts.file_upload} s`);
    group.forEach(uploaded);
  }
}

async function fileInput({ page }: Chat, signal: AbortSignal) {
  const { pane, config } = page;
  const find = () => pane.call("fileInput", undefined, signal);
  const direct = await find();
  const [menu] = direct ? [] : await pane.call("find", "upload_menu", signal);
  if (menu) await pane.click(menu.ref, signal);
  const input = direct ?? (await eventually(2000, signal, find));
  if (input) return input;
  if (config.selectors.file_upload_input) throw notFound(page, "file_upload_input");
  throw new BridgeError(
    "E009",
    `${config.name} shows no file input. Nothing was sent. Set selectors.file_upload_input, or leave out --attach.`,
  );
}

/** Takes our files out of the composer again, so that they can't go along with a later prompt. */
export async function detach(chat: Chat, signal: AbortSignal): Promise<void> {
  const { page } = chat;
  const clear = () =>
    eventually(1500, signal, async () => {
      const { busy, chips } = await pendingChips(chat, signal);
      const remove = chips[0]?.remove;
      if (remove !== undefined) await page.pane.call("clickDirectly", remove, signal).catch(() => {});
      return chips.length === 0 && !busy;
    });
  await clear();
  await page.pane.call("clearFileInput", undefined, signal);
  // An upload that never showed may still arrive, and only a reload is sure to drop it. It would also lose a
  // conversation that has no URL; there, the late file is found and refused before the next prompt.
  const { siteId, entries } = page.transcript;
  if (!siteId && entries.length > 0) return;
  await load(chat, "reload", signal);
  await ready(chat, signal);
  await clear();
}
