import type { Selectors } from "../../shared/config";
import { textOf } from "../../shared/content";
import { isShown } from "../dom/layout";
import { readTurn } from "../read/turn";
import { findModelPicker, findNewChat } from "./app-controls";
import type { Detections } from "./detections";
import { DoneMarkerWatch } from "./done-marker";
import type { ExchangeObserver } from "./exchange-observer";
import type { DetectorHost } from "./host";
import { selectorFor } from "./selector-for";
import { sidebarSelector } from "./sidebar-rows";
import { chipSelector } from "./upload-chip";
import { selectorWords } from "./vocabulary";
import { costs } from "./weights";

// The memory keeps the candidates for `done_marker` as its traits, with these two beside them.
/** The site's replies have no marker, so the search is over. */
const noMarker = "none";
/** The candidates were missing from an unfinished reply. */
const seenMissing = "seen-missing";

/** Learns the parts of an added site beyond its thread: New chat, the model picker, the sidebar, the chip and the done marker. */
export class AppLearner {
  private marker?: DoneMarkerWatch;
  private chip?: string;

  constructor(
    private readonly page: DetectorHost,
    private readonly detections: Detections,
  ) {}

  /** On an added site, the control as it is now: a selector from one view of a site may match others in the next. */
  control(part: "new_chat" | "model_picker", matches: Element[]): Element[] {
    if (!this.detections.isAdded || matches.length === 1) return matches;
    const found = part === "new_chat" ? findNewChat(this.page) : findModelPicker(this.page);
    return found ? [found.element] : matches;
  }

  sidebarRows(): Element[] {
    const css = this.detections.isAdded ? sidebarSelector(this.page) : undefined;
    return css ? this.page.query(css) : [];
  }

  /** Called before Send is pressed. */
  begin(files: string[]): void {
    const { isAdded, config, memory } = this.detections;
    const seeksMarker = isAdded && !config.selectors.done_marker && !memory.traits.done_marker?.includes(noMarker);
    this.marker = seeksMarker ? new DoneMarkerWatch() : undefined;
    this.chip = isAdded && files.length > 0 ? chipSelector(this.page, files) : undefined;
  }

  update(exchange: ExchangeObserver): void {
    const reply = this.marker && this.page.turns().at(-1);
    if (!reply?.element || reply.role !== "assistant" || !exchange.addedAt(reply.element)) return;
    const parts = this.page.parts();
    const { length } = textOf(readTurn(reply, parts.config).blocks);
    this.marker?.update(reply.element, length, parts.selectors("message_blocks").join(", "), this.page.composer());
  }

  /** The selectors that the config lacks and that this exchange has proved. */
  end(complete: boolean): Selectors {
    const { marker, chip, detections, page } = this;
    this.marker = this.chip = undefined;
    if (!complete || !detections.isAdded) return {};
    // An attachment's chip leaves the composer on sending, so an element that stays is not one.
    if (chip && !page.query(chip).some((match) => isShown(match) && !page.inTurn(match))) {
      const known = detections.memory.traits.upload_confirmation ?? [];
      detections.rememberTraits("upload_confirmation", [...new Set([chip, ...known])].slice(0, 3));
    }
    const done = marker && this.provenMarker(marker);
    return { ...(done && { done_marker: [done] }), ...(detections.config.learning && this.controlSelectors()) };
  }

  /** A learned marker that is missing fails a reply, so it has to end two in a row, one of them seen without it first. */
  private provenMarker({ markers, streamed }: DoneMarkerWatch): string | undefined {
    const earlier = this.detections.memory.traits.done_marker;
    const candidates = markers.filter((css) => css.length <= 500 && (!earlier || earlier.includes(css))).slice(0, 8);
    const proven = earlier && (streamed || earlier.includes(seenMissing)) ? candidates[0] : undefined;
    const pending = candidates.length === 0 ? [noMarker] : streamed ? [...candidates, seenMissing] : candidates;
    this.detections.rememberTraits("done_marker", proven ? undefined : pending);
    return proven;
  }

  private controlSelectors(): Selectors {
    const { page } = this;
    const alone = (element: Element | undefined, only: (css: string) => boolean) =>
      element &&
      selectorFor(element, {
        query: page.query,
        accept: (matches) => matches.length === 1,
        only,
        maxCost: costs.utility + 3,
      })?.css;
    const picker = findModelPicker(page)?.element;
    const found = {
      new_chat: alone(findNewChat(page)?.element, (css) => selectorWords.new_chat.test(css)),
      // Its label may hold the name of the model that is chosen now.
      model_picker: alone(picker, (css) => !css.includes(picker?.textContent.trim().slice(0, 8) ?? "")),
      sidebar_links: sidebarSelector(page),
    };
    return Object.fromEntries(Object.entries(found).flatMap(([part, css]) => (css ? [[part, [css]]] : [])));
  }
}
