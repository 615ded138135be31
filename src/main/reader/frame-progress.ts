import type { PageScript } from "../panes/pane";

const frameDepth = 3;
/** A frame that is stuck in a script must not hold up the reply around it. */
const answerWithinMs = 3000;

/** Whether any of these frames, or a frame in one, shows work in progress. One that can't be entered shows none. */
export async function framesShowProgress(
  parent: PageScript,
  refs: readonly number[],
  signal: AbortSignal,
  depth = frameDepth,
): Promise<boolean> {
  const shows = async (ref: number) => {
    const bounded = AbortSignal.any([signal, AbortSignal.timeout(answerWithinMs)]);
    const frame = await parent.frame(ref, bounded);
    const { working, frames } = await frame.call("frameProgress", undefined, bounded);
    return working || (depth > 1 && framesShowProgress(frame, frames, signal, depth - 1));
  };
  return (await Promise.all(refs.map((ref) => shows(ref).catch(() => false)))).includes(true);
}

/** The text of these frames and of the frames in them, as Markdown. One that can't be entered has none. */
export async function textInFrames(
  parent: PageScript,
  refs: readonly number[],
  signal: AbortSignal,
  depth = frameDepth,
): Promise<string[]> {
  const read = async (ref: number) => {
    const bounded = AbortSignal.any([signal, AbortSignal.timeout(answerWithinMs)]);
    const frame = await parent.frame(ref, bounded);
    const { text, frames } = await frame.call("frameText", undefined, bounded);
    return [text, ...(depth > 1 ? await textInFrames(frame, frames, signal, depth - 1) : [])];
  };
  return (await Promise.all(refs.map((ref) => read(ref).catch(() => [])))).flat().filter(Boolean);
}
