import type { Block } from "../../shared/content";
import type { Pane } from "../panes/pane";

type Image = Extract<Block, { type: "image" }>;

const signatures: [string, RegExp][] = [
  ["png", /^.PNG/],
  ["jpeg", /^\xff\xd8\xff/],
  ["gif", /^GIF8/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["avif", /^.{4}ftypavi/s],
  ["svg+xml", /^\s*(<\?xml[^>]*>\s*)?(<!(--|DOCTYPE svg)[^>]*>\s*)*<svg/],
];

/** An image with its bytes: as the pane loaded them, else as the page can fetch them, else redrawn. */
export async function wholeImage(block: Image, ref: number, pane: Pane, signal: AbortSignal): Promise<Image> {
  const fromPage = async (draw: boolean) => {
    const url = await pane.call("imageData", { ref, draw }, signal);
    return url ? Buffer.from(url.slice(url.indexOf(",") + 1), "base64") : undefined;
  };
  const loaded = () => pane.resource(block.src, signal).catch(() => undefined);
  for (const source of [loaded, () => fromPage(false), () => fromPage(true)]) {
    const bytes = await source();
    // The bytes decide, since an expired link may answer with a sign-in page.
    const type = bytes && signatures.find(([, start]) => start.test(bytes.toString("latin1", 0, 512)))?.[0];
    if (type)
      return {
        type: "image",
        ...(block.alt && { alt: block.alt }),
        src: `data:image/${type};base64,${bytes.toString("base64")}`,
      };
  }
  return block;
}
