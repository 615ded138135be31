// The page can shift between measuring a point and pressing it, and then another control would be under the mouse.
import { pressEvents, pressNotice } from "../../shared/press-notice";

const guardMs = 5000;

export function clickDirectly(element: Element): void {
  element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
}

/** Until it ends, cancels any mouse or Enter press that misses its element. */
export class ClickGuard {
  /** Where the element was when the press went down on it. */
  private pressedAt: DOMRect | undefined;
  private readonly active = new AbortController();

  constructor(private readonly element: Element) {
    const options = { capture: true, signal: this.active.signal };
    addEventListener(pressNotice, (notice) => this.check(String((notice as CustomEvent).detail), notice), options);
    // A frame in another process sends no `pressNotice`, so the input events themselves are checked too.
    const check = (event: Event) => {
      if (event.isTrusted && !(event instanceof KeyboardEvent && event.key !== "Enter")) this.check(event.type, event);
    };
    for (const type of pressEvents) addEventListener(type, check, options);
    setTimeout(() => this.active.abort(), guardMs);
  }

  /** Returns whether the element was pressed. After a timeout it says yes, so that a press is never repeated. */
  end(): boolean {
    const landed = this.pressedAt !== undefined || this.active.signal.aborted;
    this.active.abort();
    return landed;
  }

  private check(type: string, event: Event): void {
    const { element, pressedAt } = this;
    if (event.composedPath().includes(element)) {
      if (type.endsWith("down")) this.pressedAt ??= element.getBoundingClientRect();
      if (this.pressedAt && type === "click") this.active.abort();
      if (this.pressedAt) return;
    } else if (pressedAt && !this.movedFrom(pressedAt)) {
      // The press itself put something else there, as a menu does.
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    if (pressedAt && type === "click") clickDirectly(element);
  }

  private movedFrom({ x, y }: DOMRect): boolean {
    const now = this.element.getBoundingClientRect();
    return now.width > 0 && (now.x !== x || now.y !== y);
  }
}
