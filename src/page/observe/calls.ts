import type { observeCalls } from "../../shared/page-calls/observe";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import { queryAll } from "../dom/query";
import { refOf, requireElement } from "../dom/refs";
import { refusesCredential, typeCredential } from "./credentials";
import { closest } from "../dom/tree";
import { assignDocumentKey, documentKey, requireRef } from "./document-refs";
import { aimAt, chooseOptions, focusOn, framePoint, offerText, scrollPart, setValue } from "./input";
import { locate, nearMisses, type LocatorMatch } from "./locate";
import { boxesInView, drawMarks } from "./marks";
import { scrapeGrid } from "./scrape";
import { rememberPasswordFields, secretMask, selectorFault } from "./secrets";
import { ElementReader } from "./semantics";
import { snapshotNodes } from "./snapshot";
import { xpathFault } from "./xpath";

const described = (fits: LocatorMatch[], reader: ElementReader) =>
  fits.map((fit) => ({ ...fit, element: reader.describeFully(fit.element) }));

export function observeHandlers(
  composer: () => Element | undefined = () => undefined,
): PageHandlers<typeof observeCalls> {
  rememberPasswordFields();
  let lastInputAt = 0;
  for (const type of ["keydown", "pointerdown", "wheel"])
    addEventListener(type, ({ isTrusted }) => isTrusted && (lastInputAt = Date.now()), {
      capture: true,
      passive: true,
    });
  return {
    surveyDocument: () => {
      const mask = secretMask();
      const frames = queryAll(document, "iframe, frame").filter(
        (frame) => frame.checkVisibility({ visibilityProperty: true }) && frame.clientWidth * frame.clientHeight > 1,
      );
      return { key: documentKey(), frames: frames.map(refOf), url: mask(location.href), title: mask(document.title) };
    },
    keyDocument: assignDocumentKey,
    snapshotNodes: ({ root, interactive }) => {
      const element = root ? requireRef(root) : (document.body ?? document.documentElement);
      return element ? snapshotNodes(element, interactive) : { nodes: [], truncated: false };
    },
    locate: (locator) => {
      const obstacle = (locator.css && selectorFault(locator.css)) || (locator.xpath && xpathFault(locator.xpath));
      if (obstacle) return { obstacle };
      const reader = new ElementReader({ hidden: locator.visible === false });
      return described(locate(locator, reader), reader);
    },
    nearMisses: (locator) => {
      const reader = new ElementReader();
      return described(nearMisses(locator, reader), reader);
    },
    withoutSecrets: (texts) => texts.map(secretMask()),

    aimAt: ({ ref, inner, reveal }) => aimAt(requireRef(ref), inner, reveal),
    framePoint: ({ ref, point }) => framePoint(requireElement(ref), point),
    focusOn: ({ ref, caret }) => focusOn(requireRef(ref), caret),
    offerText: ({ ref, text }) => offerText(requireRef(ref), text),
    setValue: ({ ref, value }) => setValue(requireRef(ref), value),
    refusesCredential: ({ ref, origin }) => refusesCredential(requireRef(ref), origin, composer()),
    typeCredential: ({ ref, secret }) => typeCredential(requireRef(ref), secret),
    chooseOptions: ({ ref, options }) => chooseOptions(requireRef(ref), options),
    scrollPart: ({ ref, to, by }) => {
      scrollPart(ref ? requireRef(ref) : undefined, to, by);
      return null;
    },
    nextPaint: () =>
      new Promise((resolve) => {
        requestAnimationFrame(() => requestAnimationFrame(() => resolve(null)));
        // A frame that is out of view is not painted.
        setTimeout(() => resolve(null), 200);
      }),
    lastInputAt: () => lastInputAt,

    boxesInView,
    drawMarks: ({ png, width, marks }) => drawMarks(png, width, marks),
    scrapeGrid: ({ refs, fields, limit }) => {
      const found = refs.map(requireRef);
      const language = (found[0] && closest(found[0], "[lang]")?.getAttribute("lang")) ?? "";
      return { ...scrapeGrid(found, fields, limit), language };
    },
  };
}
