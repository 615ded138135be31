import { closest, contains, isShown, outermost, pageOrder, queryAll, queryFirstOf } from "./dom";
import { refOf } from "./refs";
import type { Watcher } from "./watcher";

let picked: { input: HTMLInputElement; after?: Element } | undefined;

/** Notes when files are picked, since some sites leave them in the input after sending them. */
export function watchFileInputs(watcher: () => Watcher): void {
  const note = (event: Event) => {
    const [input] = event.composedPath();
    if (input instanceof HTMLInputElement && input.type === "file")
      picked = { input, after: watcher().thread.turns.at(-1)?.anchor };
  };
  addEventListener("change", note, true);
}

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
  const unsent =
    picked?.input.isConnected && picked.after === last && parts.selectors("upload_confirmation").length === 0
      ? picked.input
      : undefined;
  if (unsent) return { busy, chips: [...(unsent.files ?? [])].map(({ name }) => ({ ref: refOf(unsent), text: name })) };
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
