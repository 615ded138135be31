import type { PageResult } from "../../shared/page-calls";
import type { Box, Mark } from "../../shared/page-calls/observe";
import { publicRef } from "./document-refs";
import { contentBox, exposedPoint } from "./input";
import { drawnElements, isFrame } from "./rendered";
import { isSecret } from "./secrets";
import { ElementReader, isControl } from "./semantics";

function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

export function boxesInView(): PageResult<"boxesInView"> {
  const reader = new ElementReader();
  const elements = drawnElements();
  return {
    width: innerWidth,
    controls: elements
      .filter((element) => isControl(element) && exposedPoint(element))
      .map((element) => ({ element: reader.describe(element), box: boxOf(element) })),
    secrets: elements.filter((field) => isSecret(field) && field.type !== "password" && field.value).map(boxOf),
    frames: Object.fromEntries(
      elements
        .filter((element) => isFrame(element) && exposedPoint(element))
        .map((frame) => [publicRef(frame), contentBox(frame)]),
    ),
  };
}

/** `width` is that of the view, in the units of the marks. */
export async function drawMarks(png: string, width: number, marks: Mark[]): Promise<string> {
  const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0))]));
  const canvas = Object.assign(document.createElement("canvas"), { width: picture.width, height: picture.height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("no canvas");
  pen.drawImage(picture, 0, 0);
  pen.scale(picture.width / width, picture.width / width);
  Object.assign(pen, { font: "bold 11px sans-serif", textBaseline: "top", strokeStyle: "#c2185b", lineWidth: 1.5 });
  for (const { x, y, width, height, number } of marks) {
    pen.fillStyle = number === undefined ? "#000" : "#c2185b";
    if (number === undefined) {
      pen.fillRect(x, y, width, height);
      continue;
    }
    pen.strokeRect(x, y, width, height);
    const [left, top] = [Math.max(0, x - 4), Math.max(0, y - 9)];
    pen.fillRect(left, top, pen.measureText(String(number)).width + 6, 14);
    pen.fillStyle = "#fff";
    pen.fillText(String(number), left + 3, top + 2);
  }
  return canvas.toDataURL("image/png").replace(/^.*?,/, "");
}
