import type { PageConfig, Selectors } from "../../shared/config";
import type { Block, Role, TurnContent } from "../../shared/content";
import { refOf } from "../dom/refs";
import { outermost } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { canvasBlock } from "./canvas";
import { areCandidates, questionsIn } from "./choices";
import { isControlLabel } from "./chrome";
import { imageBlocks } from "./images";
import { withoutLabels } from "./labels";
import { markdownOf, soleCode } from "./markdown";
import { is } from "./part-selectors";
import { scan, type Scan, type ScanOptions } from "./scan";
import { isEmpty, select, some, type BoxView, type View } from "./view";

export interface TurnElements {
  /** A match of `message_blocks`; absent for an artifact or image that no turn precedes. */
  element?: Element;
  /** Matches of `canvas_blocks` and `image_blocks` that follow the turn outside its element. */
  beside: Element[];
  role: Role;
}

const loadingDots = /^(?:[\s•●·⋯…▍▌▋▊█⬤]|\.(?=\s*\.)|(?<=\.\s*)\.)*$/;
const trailingCursor = /(?<![▍▌▋▊█░]) ?[▍▌▋▊█]$/;
const thinkingCaption = /^(done$|thinking|reasoning|thoughts?|(thought|worked|reasoned) for [^\n]{1,24})[.…]*(\n+|$)/i;

export interface Turn extends TurnElements {
  /** The element that stands for the turn: its own, or its first artifact or image. */
  anchor: Element;
}

/** The role of each turn that was read with some of its code or rows unmounted, for reading it again. */
const partialTurns = new WeakMap<Element, Role>();

export const roleOfPartialTurn = (element: Element): Role | undefined => partialTurns.get(element);

/** Reads one turn as the page shows it now, without clicking, scrolling or fetching. */
export function readTurn(
  { element, beside, role }: TurnElements,
  config: PageConfig,
  wholeCode?: ScanOptions["wholeCode"],
  kept?: ScanOptions["kept"],
): TurnContent {
  const { selectors } = config;
  const typeOf = (embed: Element) => (is(embed, selectors, "canvas_blocks") ? "canvas" : "image");
  const blocksOf = (embeds: Scan["embeds"]) =>
    embeds.flatMap((embed) =>
      embed.type === "canvas" ? [canvasBlock(embed.element, selectors)] : imageBlocks(embed.element),
    );
  const standalone = (embeds: Element[]) => blocksOf(embeds.map((embed) => ({ type: typeOf(embed), element: embed })));

  if (!element) return { blocks: standalone(beside) };
  if (is(element, selectors, "canvas_blocks") || is(element, selectors, "image_blocks")) {
    return { blocks: standalone([element, ...beside]) };
  }

  const questions = role === "assistant" ? questionsIn(element, selectors) : [];
  const found = scan(element, {
    selectors,
    of: "turn",
    skip: questions.map((question) => question.element),
    wholeCode,
    kept,
  });
  const blocks: Block[] = [...blocksOf(found.embeds), ...standalone(beside)];
  let text = textOf(found.view, role, config);
  if (questions.length > 0) text = [text, ...questions.map((question) => question.text)].join("\n\n").trimStart();
  if (!text && role === "user" && blocks.length === 0) text = promptInButton(element, config);
  const bodies = role === "assistant" ? bodyElementsOf(element, selectors) : [];
  if (areCandidates(bodies)) {
    const texts = bodies.map((body) => textOf(scan(body, { selectors, of: "turn", wholeCode }).view, role, config));
    blocks.unshift(...texts.filter(Boolean).map((answer): Block => ({ type: "text", text: answer })));
  } else if (text && (found.windowed.length > 0 || found.paged)) {
    partialTurns.set(element, role);
    blocks.unshift({ type: "text", text, partial: true, ref: refOf(element) });
  } else if (text) blocks.unshift({ type: "text", text });

  const thinking = found.thinking
    .map((section) => thinkingOf(section, selectors))
    .filter(Boolean)
    .join("\n\n");
  return { blocks, ...(thinking && { thinking }) };
}

function textOf(turn: BoxView, role: Role, { selectors, heading_shift }: PageConfig): string {
  const { bodies, layout } = bodiesOf(turn, role, selectors);
  const typed = role === "user";
  const code = soleCode(bodies);
  // A site with no renderer may show the whole message in a `pre`.
  const isMessage = (pre: Element) =>
    typed ||
    pre === turn.element ||
    is(pre, selectors, "message_body") ||
    getComputedStyle(pre).whiteSpace === "pre-wrap";
  const text =
    code?.bare && isMessage(code.element)
      ? code.text.trimEnd()
      : markdownOf(bodies, { selectors, typed, headingShift: layout === 0 && !typed ? heading_shift : 0 });
  if (typed) return text;
  return text.length < 20 && loadingDots.test(text) ? "" : text.replace(trailingCursor, "").trimEnd();
}

/** The elements of a turn that each hold a whole text. */
export function bodyElementsOf(turn: Element, selectors: Selectors): Element[] {
  const candidates = [...(selectors.message_body ?? []), ".prose, [class*=markdown]"];
  const found = candidates.map((selector) => [...turn.querySelectorAll(selector)]).find(({ length }) => length > 0);
  return outermost(found ?? []);
}

/** The parts of a turn that hold its text, and which of the `message_body` selectors found them. */
function bodiesOf(turn: BoxView, role: Role, selectors: Selectors): { bodies: View[]; layout: number } {
  const layouts = selectors.message_body ?? [];
  for (const [layout, selector] of layouts.entries()) {
    const bodies = select(turn, (view) => "element" in view && view.element.matches(`:is(${selector})`));
    if (bodies.length > 0) return { bodies, layout };
  }
  // If no `message_body` matches, the reply shows only a status so far. But if it has prose, the selector is stale.
  const hasProse = some(
    turn,
    (view) => view.kind === "code" || (view.kind === "box" && /^(p|li|table)$/.test(view.tag) && !isEmpty(view)),
  );
  if (layouts.length > 0 && role === "assistant" && !hasProse) return { bodies: [], layout: -1 };
  return { bodies: [withoutLabels(turn)], layout: layouts.length > 0 ? -1 : 0 };
}

/** Some sites make the whole prompt a button that edits it. */
function promptInButton(turn: Element, config: PageConfig): string {
  const texts = [...turn.querySelectorAll("button, [role=button]")]
    .filter((button) => !isControlLabel(button.textContent ?? ""))
    .map((button) => textOf(scan(button, { selectors: config.selectors, of: "turn" }).view, "user", config));
  return texts.reduce(
    (longest, text) => (collapseWhitespace(text).length > collapseWhitespace(longest).length ? text : longest),
    "",
  );
}

function thinkingOf(section: Element, selectors: Selectors): string {
  const { view } = scan(section, { selectors, of: "thinking" });
  const text = markdownOf([view], { selectors }).replace(thinkingCaption, "");
  return loadingDots.test(text) ? "" : text;
}
