import type { Part } from "../../shared/config";
import type { Locator } from "../../shared/methods/observe";
import type { RecordedAction } from "../../shared/page-calls/record";
import { isShown } from "../dom/layout";
import { refOf } from "../dom/refs";
import { closest, contains, selfAndAncestors } from "../dom/tree";
import { composerText } from "../input/composer";
import type { Controls } from "../input/controls";
import { hintsOf } from "../observe/hints";
import { isSecret, secretMask } from "../observe/secrets";
import { controlAt, isControl, isDisabled, isEditor } from "../observe/semantics";

const clickedInputs = /^(button|submit|reset|image|checkbox|radio|file)$/;
const takenWithinMs = 4000;

function targetOf(event: Event): Element | undefined {
  return event.composedPath().find((node) => node instanceof Element);
}

/** The field that takes text here, if there is one. */
function fieldAt(element: Element): HTMLElement | undefined {
  if (element instanceof HTMLInputElement) return clickedInputs.test(element.type) ? undefined : element;
  return element instanceof HTMLTextAreaElement ? element : [...selfAndAncestors(element)].find(isEditor);
}

/** Notes what the person does in this document. What the site's own scripts do would happen again by itself. */
export class Recorder {
  private readonly listening = new AbortController();
  private readonly fields = new WeakMap<Element, Locator>();
  private actions: RecordedAction[] = [];
  private wake?: () => void;
  private sending?: { prompt: string; timer: number };

  constructor(private readonly controls: () => Controls) {
    const options = { capture: true, passive: true, signal: this.listening.signal };
    // Before the click, because a menu may open, or the page be left, as soon as the button is down.
    addEventListener(
      "pointerdown",
      (event) => event.isTrusted && event.button === 0 && this.onPointerDown(event),
      options,
    );
    addEventListener("keydown", (event) => event.isTrusted && !event.isComposing && this.onKeyDown(event), options);
    addEventListener("input", (event) => this.onInput(event), options);
    // A rich editor takes the edit over, so that no input event follows.
    for (const type of ["beforeinput", "paste"]) addEventListener(type, (event) => this.onBeforeInput(event), options);
  }

  async next(): Promise<{ actions: RecordedAction[]; ended: boolean }> {
    if (this.actions.length === 0 && !this.listening.signal.aborted)
      await new Promise<void>((resolve) => (this.wake = resolve));
    return { actions: this.actions.splice(0), ended: this.listening.signal.aborted };
  }

  stop(): void {
    clearInterval(this.sending?.timer);
    this.listening.abort();
    this.wake?.();
  }

  private record(recorded: RecordedAction): void {
    this.actions.push(recorded);
    this.wake?.();
  }

  private isPart(part: Part, element: Element): boolean {
    const control = controlAt(element);
    return this.controls()
      .find(part)
      .some((found) => contains(found, element) || (isControl(control) && contains(control, found)));
  }

  private onPointerDown(event: Event): void {
    const target = targetOf(event);
    if (!target || fieldAt(target) || closest(target, "select")) return;
    const labelled = (closest(target, "label") as HTMLLabelElement | undefined)?.control;
    const control = isControl(controlAt(target)) || !labelled ? controlAt(target) : labelled;
    if (fieldAt(control) || control.matches("select, input[type=file]")) return;
    this.activated(isShown(control) ? control : target, Boolean(labelled));
  }

  private activated(element: Element, knownControl = false): void {
    if (isDisabled(element) || this.isPart("stop_button", element)) return;
    if (this.isPart("send_button", element)) this.send();
    else if (this.isPart("new_chat", element)) this.record({ kind: "new" });
    else if (knownControl || isControl(element) || closest(element, "summary"))
      this.record({ kind: "click", element: hintsOf(element) });
  }

  private onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const target = targetOf(event);
    if (!target) return;
    const field = fieldAt(target);
    if (key === "Escape") this.record({ kind: "press", key });
    else if (field && this.isPart("input_box", field)) {
      if (key === "Enter" && !event.shiftKey) this.send();
    } else if (field) {
      const chooses = /^Arrow(Up|Down)$/.test(key) && field.matches("[role=combobox], [aria-autocomplete]");
      if ((key === "Enter" && field instanceof HTMLInputElement) || chooses)
        this.record({ kind: "press", key, element: this.hintsOfField(field) });
    } else if (target.matches("select")) return;
    else if (key === "Enter" || (key === " " && !target.matches("a"))) this.activated(target);
    else if (key.startsWith("Arrow") && target.matches("input[type=radio], [role=radio], [role=slider]"))
      this.record({ kind: "press", key, element: hintsOf(target) });
  }

  private onBeforeInput(event: Event): void {
    const target = event.isTrusted ? targetOf(event) : undefined;
    const field = target && fieldAt(target);
    if (field && isEditor(field)) setTimeout(() => field.isConnected && this.typed(field));
  }

  private onInput(event: Event): void {
    const target = targetOf(event);
    const field = target && fieldAt(target);
    if (target instanceof HTMLSelectElement && isShown(target)) {
      const options = [...target.selectedOptions].map(({ label }) => label);
      if (options.length > 0) this.record({ kind: "select", element: hintsOf(target), options });
    } else if (target instanceof HTMLInputElement && target.files?.length) {
      this.record({ kind: "attach", names: [...target.files].map(({ name }) => name) });
    } else if (field && event.isTrusted) this.typed(field);
  }

  private typed(field: HTMLElement): void {
    const secret = isSecret(field);
    if (!secret && this.isPart("input_box", field)) return;
    const text = secret ? undefined : secretMask()(composerText(field));
    this.record({ kind: "type", element: this.hintsOfField(field), field: refOf(field), text });
  }

  private hintsOfField(field: Element): Locator {
    const hints = this.fields.get(field) ?? hintsOf(field);
    this.fields.set(field, hints);
    return hints;
  }

  /** Records the prompt at once, because Send may unload the page, and retracts it if it stays in the composer. */
  private send(): void {
    const draft = () => {
      const composer = this.controls().composer();
      return composer ? composerText(composer) : "";
    };
    const settle = (late: boolean) => {
      const stayed = this.sending && draft().startsWith(this.sending.prompt);
      if (stayed && !late) return;
      if (stayed) this.record({ kind: "unsent" });
      clearInterval(this.sending?.timer);
      this.sending = undefined;
    };
    settle(true);
    const prompt = draft().trimEnd();
    if (prompt.trim() === "") return;
    const deadline = Date.now() + takenWithinMs;
    this.sending = { prompt, timer: setInterval(() => settle(Date.now() > deadline), 20) };
    this.record({ kind: "ask", prompt });
  }
}
