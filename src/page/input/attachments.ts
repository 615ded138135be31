import { removeButtonIn } from "../detect";
import { guarded } from "../dom/faults";
import { isShown } from "../dom/layout";
import { queryAll, queryFirstOf } from "../dom/query";
import { refOf } from "../dom/refs";
import { contains, outermost, pageOrder } from "../dom/tree";
import type { InputContext } from "./context";

let picked: { input: HTMLInputElement; after?: Element } | undefined;

/** Notes when files are picked, since some sites leave them in the input after sending them. */
export function watchFileInputs(page: () => InputContext): void {
  const note = (event: Event) => {
    const [input] = event.composedPath();
    if (input instanceof HTMLInputElement && input.type === "file")
      picked = { input, after: page().thread.turns.at(-1)?.anchor };
  };
  addEventListener("change", guarded(note), true);
}

/** The files that the composer shows as attached. */
export function attachments({ parts, thread, controls, detector }: InputContext) {
  const last = thread.turns.at(-1)?.anchor;
  // Sent files look the same, in or beside their turns.
  const inComposer = (element: Element) =>
    isShown(element) && !thread.turnContaining(element) && (!last || pageOrder(last, element) < 0);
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
  const isChip = (chip: Element) => inComposer(chip) && (labelOf(chip) !== "" || chip.matches(":has(img), img"));
  // A learned chip stays out of the config, where it would be demanded of pictures too, whose chips often differ.
  const learned = (detector.memory.traits.upload_confirmation ?? []).flatMap((css) => parts.matching(css));
  const chips = outermost([
    ...new Set([...parts.usable("upload_confirmation", isChip), ...learned.filter(isChip)]),
  ]).filter((chip) => !composer || !contains(chip, composer));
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
  if (unsent && chips.length === 0)
    return { busy, chips: [...(unsent.files ?? [])].map(({ name }) => ({ ref: refOf(unsent), text: name })) };
  return {
    busy,
    chips: chips.map((chip) => {
      const remove = queryFirstOf(chip, parts.selectors("upload_remove"))[0] ?? removeButtonIn(chip);
      return { ref: refOf(chip), text: labelOf(chip), remove: remove && refOf(remove) };
    }),
  };
}
