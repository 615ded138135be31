import { imageType } from "../../node/image-type";
import type { Block } from "../../shared/content";
import type { Pane } from "../panes/pane";

type Image = Extract<Block, { type: "image" }>;

// Any other kind, such as BMP or ICO, is redrawn as a PNG.
const keptTypes = /^image\/(png|jpeg|gif|webp|avif|svg\+xml)$/;

/** An image with its bytes: as the pane loaded them, else as the page can fetch them, else redrawn. */
export async function wholeImage(block: Image, ref: number, pane: Pane, signal: AbortSignal): Promise<Image> {
  const fromPage = async (draw: boolean) => {
    const url = await pane.call("imageData", { ref, draw }, signal);
    return url ? Buffer.from(url.slice(url.indexOf(",") + 1), "base64") : undefined;
  };
  const loaded = () => pane.resource(block.src, signal).catch(() => undefined);
  // The pane hands out, and draws, as much of an image as has arrived. Only a fetch fails on a download that broke off.
  const arrived = await pane.call("imageLoaded", ref, signal);
  for (const source of arrived ? [loaded, () => fromPage(false), () => fromPage(true)] : [() => fromPage(false)]) {
    const bytes = await source();
    // The bytes decide, since an expired link may answer with a sign-in page.
    const type = bytes && (await imageType(bytes));
    if (type && keptTypes.test(type))
      return {
        type: "image",
        ...(block.alt && { alt: block.alt }),
        src: `data:${type};base64,${bytes.toString("base64")}`,
      };
  }
  return block;
}
