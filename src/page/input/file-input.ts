import { isShown } from "../dom/layout";
import { queryAll } from "../dom/query";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import type { InputContext } from "./context";

const regions =
  "nav, aside, header, form, dialog, [role=navigation], [role=banner], [role=complementary], [role=dialog]";
const anyFileInput = /^input\[type=["']?file["']?\]$/;
const areaLevels = 8;

/** The composer with its buttons and attached files: the most around it that holds no turn and no navigation. */
function composerArea({ controls, thread }: InputContext): Element | undefined {
  const composer = controls.composer();
  const others = [thread.turns.at(-1)?.anchor, ...queryAll(document, "nav, aside, [role=navigation]")];
  const apart = others.flatMap((other) => (other && composer && !contains(other, composer) ? [other] : []));
  const levels = [...selfAndAncestors(composer)].slice(0, areaLevels);
  const isArea = (level: Element, index: number) =>
    index <= 1 || (level !== document.documentElement && !apart.some((other) => contains(level, other)));
  return levels.findLast(isArea);
}

/** Whether `accept` may let a file of this name through. Of media types, only pictures can be told by their names. */
function accepts({ accept }: HTMLInputElement, name: string): boolean {
  const isPicture = /\.(png|jpe?g|gif|webp|avif|heic|bmp|svg)$/i.test(name);
  return accept.split(",").some((entry) => {
    const type = entry.trim().toLowerCase();
    return type.startsWith(".") ? name.toLowerCase().endsWith(type) : !type.startsWith("image/") || isPicture;
  });
}

/**
 * The composer's file input. A page may have others, as for a profile picture or for importing chats, and a file must
 * never go to those. `own` is false for one that is only somewhere in the page, as many sites keep theirs.
 */
export function fileInput(page: InputContext, name: string): { input: HTMLInputElement; own: boolean } | undefined {
  const { controls, parts } = page;
  const [composer, area] = [controls.composer(), composerArea(page)];
  const named = parts.selectors("file_upload_input").some((selector) => !anyFileInput.test(selector));
  const isElsewhere = (input: Element) => {
    const region = closest(input, regions);
    if (!region || !composer || contains(region, composer)) return false;
    if (region.matches("dialog, [role=dialog]")) return parts.selectors("upload_menu").length === 0;
    // The Attach button may have a form of its own.
    return !(region.matches("form") && area && area !== document.body && contains(area, region));
  };
  const inputs = controls
    .find("file_upload_input")
    .filter((input) => input instanceof HTMLInputElement)
    .filter((input) => named || !isElsewhere(input));
  const input = inputs.find((each) => accepts(each, name)) ?? inputs[0];
  return input && { input, own: named || (area !== undefined && contains(area, input)) };
}

/** What may show that the site has taken a file, where no selector says what an attached file looks like. */
export function uploadSigns(page: InputContext, input: Element | undefined) {
  const area = composerArea(page);
  const shown = (selector: string) => (area ? queryAll(area, selector).filter((element) => isShown(element)) : []);
  const labels = shown("button, [role=button], [title], [alt], [aria-label]").flatMap((element) => [
    element.matches("button, [role=button]") ? element.textContent : "",
    ...["title", "alt", "aria-label"].map((name) => element.getAttribute(name) ?? ""),
  ]);
  return {
    text: [area ? visibleText(area) : "", ...labels].join("\n"),
    alerts: shown("[role=alert]").map(visibleText).filter(Boolean),
    pictures: shown("img, canvas, video").length,
    held: input instanceof HTMLInputElement ? (input.files?.length ?? 0) : 0,
  };
}
