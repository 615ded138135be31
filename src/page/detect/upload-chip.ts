import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { contains, parentOf, selfAndAncestors } from "../dom/tree";
import type { DetectorHost } from "./host";
import { selectorFor } from "./selector-for";
import { costs } from "./weights";

/** A selector for the chips by which the composer shows these files, one match for each. */
export function chipSelector(page: DetectorHost, files: string[]): string | undefined {
  const composer = page.composer();
  const zone = composer && [...selfAndAncestors(composer)].slice(0, 8).find((at) => namesIn(at, files).length > 0);
  const [name] = files;
  if (!composer || !zone || name === undefined) return undefined;
  let chip = [...zone.querySelectorAll("*")].findLast(
    (element) => element.textContent.includes(name) && isShown(element) && !page.inTurn(element),
  );
  if (!chip || contains(composer, chip) || contains(chip, composer)) return undefined;
  // The chip reaches as far as its Remove button.
  for (let parent; !chip.querySelector(buttons) && (parent = parentOf(chip)); chip = parent)
    if (contains(parent, composer) || namesIn(parent, files).length > 1) break;
  return selectorFor(chip, {
    query: page.query,
    accept: (matches) =>
      matches.length === files.length && matches.every((match) => namesIn(match, files).length === 1),
    only: (css) => !css.includes(name),
    orTag: true,
    maxCost: costs.hashed - 1,
  })?.css;
}

const namesIn = ({ textContent }: Element, files: string[]) => files.filter((name) => textContent.includes(name));
