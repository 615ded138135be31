import { buttons } from "../dom/fields";
import { isShown } from "../dom/layout";
import { closest, contains } from "../dom/tree";
import { collapseWhitespace } from "../dom/visible-text";
import { controlsNear } from "./control-candidates";
import { labelOf, markupNameOf, markupNamesIn } from "./element-names";
import type { DetectorHost } from "./host";
import { ranked, weigh, winner, type Candidate } from "./scoring";
import { appWords, peripheral, splitWords } from "./vocabulary";
import { thresholds, weights } from "./weights";

const popups = "select, [role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded]";

const usable = (page: DetectorHost, selector: string) =>
  page.query(selector).filter((element) => isShown(element) && !page.inTurn(element));

/** The control that starts a conversation. A site may have several, and any of them will do. */
export function findNewChat(page: DetectorHost): Candidate | undefined {
  const [best] = ranked(
    usable(page, `${buttons}, a[href]`).map((element) => {
      const label = splitWords(labelOf(element)).trim();
      const score = weigh(weights.newChat, {
        labelled: appWords.newChatLabel.test(label),
        named: markupNamesIn(element).some((name) => appWords.newChatName.test(name)),
        otherKind: appWords.otherKindOfChat.test(`${label} ${markupNameOf(element)}`),
        linksToConversation: element.matches("a[href]") && /[\w-]*\d[\w-]{7,}/.test(pathOf(element)),
        inList: closest(element, "li, [role=listitem], [role=tab], [role=option]") !== undefined,
        outOfSight: !isInSight(element),
      });
      return { element, score };
    }),
  );
  return best && best.score >= thresholds.adopt ? best : undefined;
}

const pathOf = (link: Element) => (link.getAttribute("href") ?? "").replace(/^\w+:\/\/[^/]+/, "");

/** A collapsed sidebar keeps its controls, transparent or beyond the window's edge. */
function isInSight(element: Element): boolean {
  const { left, right } = element.getBoundingClientRect();
  return right > 0 && left < innerWidth && isShown(element, { opacity: true });
}

/** The control that shows the current model and opens the list of them. */
export function findModelPicker(page: DetectorHost): Candidate | undefined {
  const composer = page.composer();
  const near = composer ? controlsNear(composer) : [];
  const all = usable(page, `${popups}, ${buttons}`).filter((element) => !composer || !contains(element, composer));
  const candidates = ranked(
    all.map((element) => {
      const shown = shownValue(element);
      const attributes = [...element.attributes].filter(({ name }) => name.startsWith("data-"));
      const label =
        element instanceof HTMLSelectElement ? labelOf(element).replace(element.textContent, "") : labelOf(element);
      const words = `${splitWords(`${label} ${attributes.map(({ value }) => value).join(" ")}`)} ${markupNameOf(element)}`;
      const score = weigh(weights.modelPicker, {
        opensList: element.matches(popups),
        namedModel: appWords.model.test(words),
        showsModelName: appWords.modelName.test(shown),
        besideComposer: near.includes(element),
        namedOtherChoice: appWords.otherChoice.test(words),
        showsNothing: shown === "",
        peripheral: closest(element, peripheral) !== undefined,
        outOfSight: !isInSight(element),
      });
      return { element, score };
    }),
  );
  // A picker may be a button inside a wrapper that has the same role.
  return winner(
    candidates.filter(({ element }, at) =>
      candidates
        .slice(0, at)
        .every((better) => !contains(better.element, element) && !contains(element, better.element)),
    ),
  );
}

function shownValue(control: Element): string {
  if (control instanceof HTMLSelectElement) return control.selectedOptions[0]?.label ?? "";
  return collapseWhitespace(control instanceof HTMLInputElement ? control.value : control.textContent);
}
