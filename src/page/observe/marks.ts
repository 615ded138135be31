import type { PageResult } from "../../shared/page-calls";
import type { Box, Mark } from "../../shared/page-calls/observe";
import { isField } from "../input/composer";
import { publicRef } from "./document-refs";
import { contentBox, exposedPoint } from "./input";
import { drawnElements, isFrame, normalizeText } from "./rendered";
import { isSecret } from "./secrets";
import { ElementReader, isControl } from "./semantics";

function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

/** The innermost elements that show one of these texts, in a field or as their own words. */
function showing(texts: string[], elements: Element[]): Element[] {
  const wanted = texts.map((text) => normalizeText(text).toLowerCase());
  const shows = (element: Element) => {
    const shown = normalizeText(isField(element) ? element.value : element.textContent).toLowerCase();
    return wanted.some((text) => shown.includes(text));
  };
  const holders = new Set(wanted.length > 0 ? elements.filter(shows) : []);
  const own = (element: Element) => {
    const nodes = [...element.childNodes].filter((node) => node instanceof Text);
    return nodes.some(({ data }) => wanted.some((text) => normalizeText(data).toLowerCase().includes(text)));
  };
  return [...holders].filter((element) => own(element) || ![...element.children].some(shows));
}

export function boxesInView(credentials: string[] = []): PageResult<"boxesInView"> {
  const reader = new ElementReader();
  const elements = drawnElements();
  return {
    width: innerWidth,
    controls: elements
      .filter((element) => isControl(element) && exposedPoint(element))
      .map((element) => ({ element: reader.describe(element), box: boxOf(element) })),
    secrets: [...elements.filter((field) => isSecret(field) && field.value), ...showing(credentials, elements)]
      .filter((element) => !element.matches("input[type=password]"))
      .map(boxOf),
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
