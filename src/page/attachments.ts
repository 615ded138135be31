import { closest, contains, isShown, outermost, pageOrder, queryAll, queryFirstOf } from "./dom";
import { refOf } from "./refs";
import type { Watcher } from "./watcher";

/** The files that the composer shows as attached. */
export function attachments({ parts, thread, controls }: Watcher) {
  const last = thread.turns.at(-1)?.anchor;
  // Sent files look the same, in or beside their turns.
  const inComposer = (element: Element) =>
    isShown(element) && !thread.turnAround(element) && (!last || pageOrder(last, element) < 0);
  const labelOf = (chip: Element) =>
    [
      chip.textContent,
      ...[chip, ...chip.querySelectorAll("[title], [aria-label], [alt]")].flatMap((element) =>
        ["title", "aria-label", "alt"].map((name) => element.getAttribute(name)),
      ),
    ]
      .filter(Boolean)
      .join(" ")
      .trim();
  const composer = controls.composer();
  const chips = outermost(
    parts.usable(
      "upload_confirmation",
      (chip) => inComposer(chip) && (labelOf(chip) !== "" || chip.matches(":has(img), img")),
    ),
  ).filter((chip) => !composer || !contains(chip, composer));
  const working = "[aria-busy=true], progress, [role=progressbar]";
  const busy =
    parts.usable("upload_busy", inComposer).length > 0 ||
    chips.some(
      (chip) => chip.matches(working) || queryAll(chip, working).some((element) => isShown(element, { opacity: true })),
    );
  return {
    busy,
    chips: chips.map((chip) => {
      const remove = queryFirstOf(chip, parts.selectors("upload_remove"))[0] ?? removeButton(chip);
      return { ref: refOf(chip), text: labelOf(chip), remove: remove && refOf(remove) };
    }),
  };
}

function removeButton(chip: Element): Element | undefined {
  const buttons = queryAll(chip, "button, [role=button]").filter((button) => !closest(button, "a[href]"));
  const says = (button: Element) =>
    /remove|delete|close|cancel|[×✕✖]|^x$/i.test(
      `${button.getAttribute("aria-label") ?? ""}${button.textContent.trim()}`,
    );
  return buttons.find(says) ?? (buttons.length === 1 ? buttons[0] : undefined);
}
