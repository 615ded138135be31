import type { PageConfig } from "../../shared/config";
import type { PageHandlers } from "../../shared/page-calls/page-call";
import type { readingCalls } from "../../shared/page-calls/reading";
import { elementOf, refOf } from "../dom/refs";
import { showsProgress } from "./progress";
import { contentsOf, frameIn, openerOf } from "./canvas";
import { addressOf } from "./images";
import { markdownOf } from "./markdown";
import { awaitPanel, ownerOf, shownPart, signatureOf } from "./panel";
import { scan } from "./scan";
import { readTurn, roleOfPartialTurn } from "./turn";
import { waitUntilStable } from "./wait-until-stable";
import { rememberScroll, wholeCode } from "./windowed";

export function readingHandlers(config: () => PageConfig): PageHandlers<typeof readingCalls> {
  let beforeOpen: { signature?: string; restore: () => void } | undefined;
  const optionalRef = (element: Element | undefined) => element && refOf(element);
  const panel = () => shownPart(config().selectors.canvas_panel);
  const editorsIn = (element: Element, of: "turn" | "artifact") =>
    scan(element, { selectors: config().selectors, of }).windowed;

  return {
    async wholeText(ref) {
      const element = elementOf(ref);
      if (!element) return null;
      const turn = { element, beside: [], role: roleOfPartialTurn(element) ?? "assistant" };
      const { blocks } = readTurn(turn, config(), await wholeCode(editorsIn(element, "turn")));
      return blocks.find(({ type }) => type === "text") ?? null;
    },

    async imageData({ ref, draw }) {
      const image = elementOf(ref);
      // Both fail for another origin's image, which main then takes from what the pane has loaded.
      return image ? (draw ? drawn(image) : fetched(image)).catch(() => null) : null;
    },

    async imageLoaded(ref) {
      const image = elementOf(ref);
      if (!(image instanceof HTMLImageElement)) return true;
      // A lazy image that is out of view has not begun to load, and never will.
      const hasBegun = image.loading !== "lazy" || image.currentSrc !== "";
      if (!image.complete && hasBegun) await image.decode().catch(() => {});
      return image.complete && image.naturalWidth > 0;
    },

    frameProgress: () => ({
      working: showsProgress([document.documentElement], true),
      frames: innerFrames(),
    }),

    frameText() {
      const { selectors } = config();
      const { view } = scan(document.body, { selectors, of: "artifact" });
      return { text: markdownOf([view], { selectors }), frames: innerFrames() };
    },

    findCanvas(ref) {
      const { selectors } = config();
      const card = elementOf(ref);
      const opener = card && openerOf(card, selectors);
      const open = opener && panel();
      const owner = open && ownerOf(open, selectors);
      return {
        holder: optionalRef(opener ? (owner === card ? open : undefined) : card),
        opener: optionalRef(opener),
        open: open !== undefined,
        previous: optionalRef(owner && openerOf(owner, selectors)),
        close: optionalRef(shownPart(selectors.canvas_close)),
        busy: shownPart([...(selectors.stop_button ?? []), ...(selectors.spinner ?? [])]) !== undefined,
      };
    },

    beforeOpening(ref) {
      const card = elementOf(ref);
      beforeOpen = card && { signature: signatureOf(panel()), restore: rememberScroll(card) };
      return null;
    },

    async awaitPanel(ref) {
      const card = elementOf(ref);
      return optionalRef(card && (await awaitPanel(card, beforeOpen?.signature, config().selectors))) ?? null;
    },

    awaitPanelClosed: async () => (await waitUntilStable(() => (panel() ? undefined : true), 0, 1000)) ?? false,

    afterClosing() {
      beforeOpen?.restore();
      beforeOpen = undefined;
      return null;
    },

    async canvasContents({ ref, scroll }) {
      const holder = elementOf(ref);
      if (!holder) return null;
      const frame = frameIn(holder);
      if (!frame)
        await waitUntilStable(() => (contentsOf(holder, config().selectors).html.trim() ? true : undefined), 0, 5000);
      const code = scroll ? await wholeCode(editorsIn(holder, "artifact")) : undefined;
      return { block: { type: "canvas", ...contentsOf(holder, config().selectors, code) }, frame: optionalRef(frame) };
    },

    async frameContents() {
      if (location.protocol === "chrome-error:") return null;
      const body = () => (document.readyState !== "loading" && document.body?.innerHTML.trim()) || undefined;
      // An animated document never stops changing, so at the deadline it is read as it stands.
      if (!((await waitUntilStable(body, 200, 1500)) ?? body())) return null;
      const root = document.documentElement;
      const inner = document.body.innerText.trim().length < 40 ? frameIn(root) : undefined;
      return { html: root.innerHTML, file: `<!doctype html>\n${root.outerHTML}`, frame: optionalRef(inner) };
    },
  };
}

const innerFrames = () => [...document.querySelectorAll("iframe")].map(refOf);

async function fetched(image: Element): Promise<string | null> {
  const address = addressOf(image);
  if (!address) return null;
  const response = await fetch(address, { cache: "force-cache", signal: AbortSignal.timeout(10_000) });
  const blob = await response.blob();
  if (!response.ok) return null;
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => resolve(typeof reader.result === "string" ? reader.result : null));
    reader.readAsDataURL(blob);
  });
}

async function drawn(image: Element): Promise<string | null> {
  if (image instanceof HTMLCanvasElement) return image.toDataURL();
  if (!(image instanceof HTMLImageElement) || !image.naturalWidth) return null;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.naturalWidth,
    height: image.naturalHeight,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.toDataURL();
}
