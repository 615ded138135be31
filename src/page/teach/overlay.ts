export interface Mark {
  element: Element;
  kind: "pointed" | "control" | "prompt" | "reply";
}

export type Action = "save" | "back" | "skip" | "cancel";

const labels: Record<Action, string> = { save: "Save", back: "Back", skip: "No Send button", cancel: "Cancel" };
const styles = `
  :host { all: initial !important; position: fixed !important; inset: 0 !important; z-index: 2147483647 !important; }
  .shield { position: fixed; inset: 0; cursor: crosshair; }
  .mark { position: fixed; box-sizing: border-box; border: 2px solid var(--tint); border-radius: 4px; pointer-events: none;
    background: color-mix(in srgb, var(--tint) 12%, transparent); }
  .pointed { --tint: #6b7280; border-style: dashed; }
  .control { --tint: #d97706; }
  .prompt { --tint: #2563eb; }
  .reply { --tint: #059669; }
  .bar { position: fixed; top: 8px; left: 50%; translate: -50%; width: max-content; max-width: 90vw; display: flex; gap: 8px;
    align-items: center; padding: 8px 12px; border-radius: 8px; background: #18181b; color: #fafafa;
    font: 13px/1.4 system-ui, sans-serif; box-shadow: 0 4px 16px #0005; }
  .bar.low { top: 50%; }
  button { font: inherit; color: inherit; padding: 3px 10px; border: 1px solid #52525b; border-radius: 6px;
    background: none; cursor: pointer; white-space: nowrap; }
  button.save { background: #2563eb; border-color: #2563eb; }`;

const make = (tag: string, className: string, textContent = "") =>
  Object.assign(document.createElement(tag), { className, textContent });

/** A transparent layer over the page. It takes every click, so that pointing at Send doesn't press it. */
export class TeachOverlay {
  readonly shield = make("div", "shield");
  private readonly host = document.createElement("div");
  private readonly marks = make("div", "");
  private readonly bar = make("div", "bar");

  constructor(private readonly onAction: (action: Action) => void) {
    const root = this.host.attachShadow({ mode: "closed" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(this.shield, this.marks, this.bar);
    this.bar.role = "status";
    document.documentElement.append(this.host);
  }

  /** The page's own element at a point, inside shadow roots too. */
  elementAt(x: number, y: number): Element | undefined {
    const within = (root: Document | ShadowRoot): Element | undefined => {
      const hit = root
        .elementsFromPoint(x, y)
        .find((element) => element !== this.host && element.getRootNode() === root);
      return (hit?.shadowRoot && within(hit.shadowRoot)) ?? hit;
    };
    return within(document);
  }

  /** `avoid` is where the next thing to point at probably is. */
  say(text: string, actions: Action[], avoid?: "top"): void {
    const buttons = actions.map((action) =>
      Object.assign(make("button", action, labels[action]), { onclick: () => this.onAction(action) }),
    );
    this.bar.classList.toggle("low", avoid === "top");
    this.bar.replaceChildren(make("span", "", text), ...buttons);
  }

  show(marks: Mark[]): void {
    const boxes = marks.flatMap(({ element, kind }) => {
      const { left, top, width, height, bottom } = element.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight) return [];
      const box = make("div", `mark ${kind}`);
      Object.assign(box.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
      return box;
    });
    this.marks.replaceChildren(...boxes);
  }

  remove(): void {
    this.host.remove();
  }
}
