import type { Selectors } from "../../shared/config";
import { selectorsFromExamples } from "../detect";
import { buttons, editable } from "../dom/fields";
import { isShown, scrollerOf } from "../dom/layout";
import type { Query } from "../dom/query";
import { closest, contains, outermost, selfAndAncestors } from "../dom/tree";
import { visibleText } from "../dom/visible-text";
import { TeachOverlay, type Action, type Mark } from "./overlay";

const steps = ["the box where you type", "the Send button", "one of your prompts", "the reply to it"];

/** Has the person point at the four parts of a chat. Resolves with their selectors, or with nothing if they cancel. */
export function teach(query: Query, cancelled: AbortSignal): Promise<Selectors | undefined> {
  const { promise, resolve } = Promise.withResolvers<Selectors | undefined>();
  const picks: (Element | undefined)[] = [];
  let selectors: Selectors = {};
  let pointed: Element | undefined;

  const act = (action: Action) => {
    if (action === "cancel") return resolve(undefined);
    if (action === "save") return picks.length === steps.length ? resolve(selectors) : undefined;
    if (action === "back") picks.pop();
    else picks.push(undefined);
    update();
  };
  const overlay = new TeachOverlay(act);

  const marks = (): Mark[] => {
    const matches = (list: string[] = []) => list.flatMap(query).filter((match) => isShown(match));
    const prompts = [...matches(selectors.user_blocks), ...(picks[2] ? [picks[2]] : [])];
    const isPrompt = (turn: Element) => prompts.some((prompt) => contains(prompt, turn) || contains(turn, prompt));
    const turns = selectors.message_blocks ? outermost(matches(selectors.message_blocks)) : prompts;
    return [
      ...[...matches(selectors.input_box), ...matches(selectors.send_button)].map((element): Mark => ({
        element,
        kind: "control",
      })),
      ...turns.map((element): Mark => ({ element, kind: isPrompt(element) ? "prompt" : "reply" })),
    ];
  };
  const draw = () =>
    overlay.show([
      ...marks(),
      ...(pointed && picks.length < steps.length ? [{ element: pointed, kind: "pointed" } as const] : []),
    ]);

  function update(problem = ""): void {
    const [composer, send, prompt, reply] = picks;
    const taught = selectorsFromExamples({ composer, send, prompt, reply }, query);
    if (reply && !taught.message_blocks) {
      picks.pop();
      return update("That can't be told apart from the rest of the page. ");
    }
    // An empty list records that the person said there is no Send button.
    selectors = picks.length > 1 && !send ? { ...taught, send_button: [] } : taught;
    const step = steps[picks.length];
    const back: Action[] = picks.length > 0 ? ["back"] : [];
    const skip: Action[] = picks.length === 1 ? ["skip"] : [];
    const count = marks().filter(({ kind }) => kind !== "control").length;
    if (step)
      overlay.say(
        `${problem}${picks.length + 1} of 4: click ${step}.`,
        [...skip, ...back, "cancel"],
        picks.length > 1 ? "top" : undefined,
      );
    else overlay.say(`${count} turns found. Is each one marked?`, ["save", "back", "cancel"], "top");
    draw();
  }

  /** The element that a click on `hit` selects at the present step, if it can be that part. */
  function pickAt(hit: Element | undefined): Element | undefined {
    const [composer, , prompt] = picks;
    if (!hit) return undefined;
    if (picks.length === 0) {
      const fields = (element: Element) =>
        element.matches(editable) ? [element] : [...element.querySelectorAll(editable)];
      return (
        [...selfAndAncestors(hit)]
          .slice(0, 4)
          .flatMap(fields)
          .find((field) => isShown(field) && !field.matches("[type=password], [type=file]")) ??
        closest(hit, "[contenteditable=true]")
      );
    }
    if (composer && (contains(hit, composer) || contains(composer, hit))) return undefined;
    if (picks.length === 1) return closest(hit, buttons) ?? closest(hit, "svg")?.parentElement ?? hit;
    if (prompt && (contains(hit, prompt) || contains(prompt, hit))) return undefined;
    return visibleText(hit).trim() ? hit : undefined;
  }

  const ended = new AbortController();
  const { signal } = ended;
  const { shield } = overlay;
  shield.onpointermove = ({ clientX, clientY }) => {
    pointed = pickAt(overlay.elementAt(clientX, clientY));
    draw();
  };
  shield.onclick = ({ clientX, clientY }) => {
    if (picks.length === steps.length) return;
    const element = pickAt(overlay.elementAt(clientX, clientY));
    if (element) picks.push(element);
    pointed = undefined;
    update(element ? "" : "That isn't it. ");
  };
  shield.onwheel = (event) => {
    event.preventDefault();
    const under = overlay.elementAt(event.clientX, event.clientY);
    if (under) scrollerOf(under.firstElementChild ?? under).scrollBy({ top: event.deltaY, behavior: "instant" });
    draw();
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Escape" && event.key !== "Enter") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    act(event.key === "Enter" ? "save" : "cancel");
  };
  addEventListener("keydown", onKey, { capture: true, signal });
  addEventListener("resize", draw, { signal });
  cancelled.addEventListener("abort", () => resolve(undefined), { signal });
  update();
  return promise.finally(() => {
    ended.abort();
    overlay.remove();
  });
}
