import type { PageScript } from "../panes/pane";
import { readerTimings } from "./timings";

const frameDepth = 3;

/** Whether any of these frames, or a frame in one, shows work in progress. One that can't be entered shows none. */
export async function framesShowProgress(
  parent: PageScript,
  refs: readonly number[],
  signal: AbortSignal,
  depth = frameDepth,
): Promise<boolean> {
  const shows = async (ref: number) => {
    const bounded = AbortSignal.any([signal, AbortSignal.timeout(readerTimings.frameAnswers)]);
    const frame = await parent.frame(ref, bounded);
    const { working, frames } = await frame.call("frameProgress", undefined, bounded);
    return working || (depth > 1 && framesShowProgress(frame, frames, signal, depth - 1));
  };
  return (await Promise.all(refs.map((ref) => shows(ref).catch(() => false)))).includes(true);
}

/** The text of these frames and of the frames in them, as Markdown. It throws if none has any and one can't be read. */
export async function textInFrames(
  parent: PageScript,
  refs: readonly number[],
  signal: AbortSignal,
  depth = frameDepth,
): Promise<string[]> {
  const read = async (ref: number) => {
    const bounded = AbortSignal.any([signal, AbortSignal.timeout(readerTimings.frameAnswers)]);
    const frame = await parent.frame(ref, bounded);
    const { text, frames } = await frame.call("frameText", undefined, bounded);
    const inner = depth > 1 ? textInFrames(frame, frames, signal, depth - 1) : Promise.resolve([]);
    return [text, ...(await (text ? inner.catch(() => []) : inner))];
  };
  const results = await Promise.allSettled(refs.map(read));
  const texts = results.flatMap((result) => (result.status === "fulfilled" ? result.value : [])).filter(Boolean);
  const failure = results.find((result) => result.status === "rejected");
  if (failure && texts.length === 0) throw failure.reason;
  return texts;
}
