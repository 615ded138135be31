import { setTimeout } from "node:timers/promises";
import type { Block } from "../../shared/content";
import type { PageScript, Pane } from "../panes/pane";
import { readerTimings } from "./timings";

type Canvas = Extract<Block, { type: "canvas" }>;

const frameDepth = 3;

/** An artifact with the contents of its frame, or of the panel that its card opens. */
export async function wholeCanvas(
  block: Canvas,
  card: number,
  pane: Pane,
  interact: boolean,
  signal: AbortSignal,
): Promise<Canvas> {
  const read = async (holder: number): Promise<Canvas> => {
    const found = await pane.call("canvasContents", { ref: holder, scroll: interact }, signal);
    if (found?.block.type !== "canvas") return block;
    const contents = found.frame === undefined ? found.block : await readFrame(pane, found.frame, frameDepth, signal);
    if (!contents) return block;
    const { html, source, partial } = contents;
    return {
      type: "canvas",
      ...(block.title && { title: block.title }),
      html,
      ...(source && { source }),
      ...(partial && { partial, ref: card }),
    };
  };

  const before = await pane.call("findCanvas", card, signal);
  if (before.holder !== undefined) return read(before.holder);
  if (!interact || before.opener === undefined) return block;

  await pane.call("beforeOpening", card, signal);
  try {
    await pane.click(before.opener, signal);
    const panel = await pane.call("awaitPanel", card, signal);
    return panel === null ? block : await read(panel);
  } finally {
    // The page is put back after an abort too, and failing to do so must not cost what was read.
    const restoring = AbortSignal.timeout(readerTimings.restorePanel);
    const restore = async () => {
      if (before.previous !== undefined) await pane.click(before.previous, restoring);
      else if (!before.open) await closePanel(pane, card, restoring);
      await pane.call("afterClosing", undefined, restoring);
    };
    await restore().catch(() => undefined);
  }
}

async function closePanel(pane: Pane, card: number, signal: AbortSignal): Promise<void> {
  const { open, close, opener, busy } = await pane.call("findCanvas", card, signal);
  if (!open) return;
  if (close !== undefined) await pane.click(close, signal);
  // On some sites Escape also stops a reply in progress.
  else if (!busy) await pane.press("Escape", signal);
  if (!(await pane.call("awaitPanelClosed", undefined, signal)) && opener !== undefined)
    await pane.click(opener, signal);
}

async function readFrame(
  parent: PageScript,
  ref: number,
  depth: number,
  signal: AbortSignal,
): Promise<Canvas | undefined> {
  const deadline = Date.now() + readerTimings.frameLoads;
  do {
    // A new frame is blank at first, and loses its script when it navigates.
    const frame = await parent.frame(ref, signal).catch(() => undefined);
    const contents = await frame?.call("frameContents", undefined, signal).catch(() => undefined);
    if (frame && contents) {
      if (contents.frame !== undefined && depth > 1) return readFrame(frame, contents.frame, depth - 1, signal);
      return { type: "canvas", html: contents.html, source: { text: contents.file, language: "html" } };
    }
    await setTimeout(readerTimings.askFrameAgain, undefined, { signal });
  } while (Date.now() < deadline);
  return undefined;
}
