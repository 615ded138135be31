import type { Result } from "../../shared/methods";
import type { ElementInfo } from "../../shared/methods/observe";
import type { Box, Mark } from "../../shared/page-calls/observe";
import type { Pane } from "../panes/pane";
import { secretsTypedAt } from "../vault/redaction";
import { documentsOf, type PageDocument } from "./documents";

/** The visible part of the page. A password that the page shows as plain text is blacked out. */
export async function screenshot(pane: Pane, numbered: boolean, signal: AbortSignal): Promise<Result<"screenshot">> {
  const documents = await documentsOf(pane, signal);
  const controls: { element: ElementInfo; box: Box }[] = [];
  const drawn: Mark[] = [];

  const collect = async (document: PageDocument, place?: Box): Promise<number> => {
    const view = await document.script.call("boxesInView", secretsTypedAt(document.url), signal);
    const scale = place ? place.width / view.width : 1;
    const placed = ({ x, y, width, height }: Box): Box => ({
      x: (place?.x ?? 0) + x * scale,
      y: (place?.y ?? 0) + y * scale,
      width: width * scale,
      height: height * scale,
    });
    drawn.push(...view.secrets.map(placed));
    if (numbered) controls.push(...view.controls.map(({ element, box }) => ({ element, box: placed(box) })));
    for (const frame of documents) {
      const box = frame.parent?.document === document && view.frames[frame.parent.ref];
      if (box) await collect(frame, placed(box));
    }
    return view.width;
  };
  const viewWidth = await collect(documents[0]);

  const png = await pane.screenshot(signal);
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const inView = controls.filter(({ box }) => box.y + box.height > 0 && box.y < (height * viewWidth) / width);
  drawn.push(...inView.map(({ box }, index) => ({ ...box, number: index + 1 })));
  const plain = png.toString("base64");
  return {
    mime_type: "image/png",
    data:
      drawn.length > 0 ? await pane.call("drawMarks", { png: plain, width: viewWidth, marks: drawn }, signal) : plain,
    width,
    height,
    marks: inView.map(({ element }, index) => ({ number: index + 1, ...element })),
  };
}
