import { readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { WindowParams } from "../../../shared/window";
import type { Draft } from "../../../shared/window-chat";
import { keepsText, type ChatContext } from "./context";

const keptPrompts = 100;
/** A prompt is stored once for each of its targets. */
const searchedExchanges = 4 * keptPrompts;

/** What the composer keeps: its draft, its earlier prompts, and the files that were pasted into it. */
export class ComposerMemory {
  private current?: Draft;

  constructor(private readonly context: ChatContext) {
    this.current = context.state.current.draft;
  }

  get draft(): Draft | undefined {
    return this.current;
  }

  /** A draft for a target that keeps no history stays in memory. */
  saveDraft({ draft, targets }: WindowParams<"saveDraft">): void {
    this.current = draft;
    const mayKeep = targets.every((target) => keepsText(this.context, target));
    this.context.state.update({ draft: mayKeep ? draft : undefined });
  }

  /** They are read from the rounds, so a prompt that was deleted or never stored is not among them after a restart. */
  async earlierPrompts(): Promise<string[]> {
    const { archive, jobs } = this.context.services;
    const stored = await archive.jobStore.windowPrompts(searchedExchanges);
    const unstored = jobs.inMemory.map(({ job, exchanges }) => ({ origin: job.origin, prompt: exchanges[0]?.prompt }));
    const newestFirst = [...unstored.reverse(), ...stored].flatMap(({ origin, prompt }) =>
      origin === "composer" && prompt ? [prompt] : [],
    );
    return [...new Set(newestFirst)].slice(0, keptPrompts).reverse();
  }

  /** Removes the pasted files of earlier runs that neither the draft nor a retry needs. Each has a folder of its own. */
  async prunePasted(pasted: string): Promise<void> {
    const folders = (await readdir(pasted)).map((name) => join(pasted, name));
    if (folders.length === 0) return;
    const prompts = await this.context.services.archive.jobStore.windowPrompts(searchedExchanges);
    const files = [...(this.current?.files ?? []), ...prompts.flatMap(({ neededFiles }) => neededFiles)];
    const needed = new Set(files.map((path) => dirname(path)));
    for (const folder of folders) if (!needed.has(folder)) await rm(folder, { recursive: true, force: true });
  }
}
