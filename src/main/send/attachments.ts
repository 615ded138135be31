import { parse } from "node:path";
import { eventually } from "../../node/deadline";
import { BridgeError } from "../../shared/errors";
import type { LivePage } from "../conversation/live-page";
import { reloadInPlace } from "../conversation/navigation";
import { notFound } from "../conversation/not-found";
import type { Attachment } from "./attachment-file";
import { sendTimings } from "./timings";
import { judgeUpload } from "./upload-signs";

/** An attached file as the composer shows it. */
export interface Chip {
  ref: number;
  text: string;
}

/** Refs start again in each document, so without its time a new chip could pass for one that was sent before a load. */
const keyOf = ({ ref, text }: Chip, { loadedAt }: LivePage) => `${loadedAt} ${ref} ${text}`;

/** The files in one pane's composer. */
export class Attachments {
  /** Chips of files that went with an earlier prompt, which some sites leave in place. */
  private readonly sent = new Set<string>();

  constructor(private readonly page: LivePage) {}

  /** The files in the composer that have not been sent. */
  async pending(signal: AbortSignal) {
    const { busy, chips } = await this.page.pane.call("attachments", undefined, signal);
    return { busy, chips: chips.filter((chip) => !this.sent.has(keyOf(chip, this.page))) };
  }

  markSent(chips: Chip[]): void {
    for (const chip of chips) this.sent.add(keyOf(chip, this.page));
  }

  /** Takes our files out of the composer again, so that they can't go along with a later prompt. */
  async detach(signal: AbortSignal): Promise<void> {
    const { page } = this;
    const clear = () =>
      eventually(sendTimings.chipRemoved, signal, async () => {
        const { busy, chips } = await this.pending(signal);
        const remove = chips[0]?.remove;
        if (remove !== undefined) await page.pane.call("clickDirectly", remove, signal).catch(() => {});
        return chips.length === 0 && !busy;
      });
    await clear();
    await page.pane.call("clearFileInput", undefined, signal);
    // An upload that never showed may still arrive, and only a reload is sure to drop it. Where the page can't be
    // reloaded, the late file is found and refused before the next prompt.
    if (await reloadInPlace(page, signal)) await clear();
  }

  /** Attaches the files and waits until the site shows each of them as uploaded. */
  async attach(files: Attachment[], signal: AbortSignal, uploaded: (file: Attachment) => void): Promise<void> {
    const { page } = this;
    const { name, selectors, timeouts } = page.config;
    const confirms = Boolean(selectors.upload_confirmation?.length);
    const errorsBefore = page.signals.errors;
    const siteError = () => page.signals.errors.find((words) => !errorsBefore.includes(words));
    const consoleError = (since: number) =>
      page.pane.console.find(({ level, time }) => level === "error" && Date.parse(time) >= since)?.text.slice(0, 200);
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
      const input = await this.fileInput(file, signal);
      if (group.length > 1 && !input.multiple)
        throw failed(
          file,
          "its file input takes one file, and without selectors.upload_confirmation more can't be confirmed",
        );
      const signs = () => page.pane.call("uploadSigns", input.ref, signal);
      const before = confirms ? undefined : await signs();
      const startedAt = Date.now();
      await page.pane.setFiles(
        input.ref,
        group.map(({ path }) => path),
        signal,
      );
      done += group.length;
      let refusal: string | undefined;
      const confirmed = await eventually(timeouts.file_upload * 1000, signal, async () => {
        const { busy, chips } = await this.pending(signal);
        const all = chips.length >= done || files.slice(0, done).every((each) => shown(each, chips));
        const verdict =
          before &&
          judgeUpload({
            names: group.map((each) => each.name),
            before,
            now: await signs(),
            requests: page.pane.requests.since(startedAt),
            ownInput: input.own,
          });
        const words = siteError() ?? (confirms ? undefined : consoleError(startedAt));
        refusal = words === undefined ? verdict?.refusal : `it says "${words}"`;
        const taken = verdict ? verdict.taken && Date.now() - startedAt >= sendTimings.fileNoticed : all;
        return refusal !== undefined || (!busy && taken);
      });
      if (refusal) throw failed(file, refusal);
      if (!confirmed) throw failed(file, `no confirmation showed within ${timeouts.file_upload} s`);
      group.forEach(uploaded);
    }
  }

  private async fileInput(file: Attachment, signal: AbortSignal) {
    const { page } = this;
    const { pane, config } = page;
    const find = () => pane.call("fileInput", file.name, signal);
    const direct = await find();
    const [menu] = direct ? [] : await pane.call("find", "upload_menu", signal);
    if (menu) await pane.click(menu.ref, signal);
    const input = direct ?? (await eventually(sendTimings.fileInput, signal, find));
    if (input) return input;
    if (config.selectors.file_upload_input) throw notFound(page, "file_upload_input");
    throw new BridgeError(
      "takes_no_files",
      `${config.name} shows no file input for its composer. Nothing was sent. Set selectors.file_upload_input, or leave out --attach.`,
    );
  }
}
