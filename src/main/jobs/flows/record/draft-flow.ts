import { Document, isMap, visit } from "yaml";
import type { RecordedAction } from "../../../../shared/page-calls/record";
import { literal } from "../../template";

type WrittenStep = "new" | Record<string, unknown>;

const secretParameter = /pass|pwd|secret|token|key|code|auth|session|sig|state/i;

/** Turns what the person did into steps. */
export class DraftFlow {
  private readonly steps: WrittenStep[] = [];
  /** The variables that the flow needs, each with a short description. */
  private readonly vars = new Map<string, string>();
  private attached: string[] = [];
  private typing?: { field: number; step: WrittenStep };

  constructor(
    private readonly target: string,
    private readonly baseUrl: string,
  ) {}

  get length(): number {
    return this.steps.length;
  }

  /** The last step's key. */
  get last(): string | undefined {
    const step = this.steps.at(-1);
    return typeof step === "object" ? Object.keys(step)[0] : step;
  }

  navigate(address: string): void {
    const url = URL.parse(address);
    const base = new URL(this.baseUrl);
    if (!url || ![base.protocol, "http:", "https:"].includes(url.protocol)) return;
    for (const name of Array.from(url.searchParams.keys()))
      if (secretParameter.test(name)) url.searchParams.delete(name);
    const path = `${url.pathname}${url.search}${url.hash.includes("=") ? "" : url.hash}`;
    this.steps.push({ navigate: literal(url.host === base.host ? path : `${url.origin}${path}`) });
  }

  /** A click can send a prompt too, as a suggestion or Retry does. */
  replyEnded(): void {
    if (this.last === "click") this.steps.push({ wait: "reply" });
  }

  add(given: RecordedAction): void {
    const recorded = JSON.parse(JSON.stringify(given), (_, value: unknown) =>
      typeof value === "string" ? literal(value) : value,
    ) as RecordedAction;
    const { steps } = this;
    switch (recorded.kind) {
      case "click":
        return void steps.push({ click: recorded.element });
      case "press":
        return void steps.push({ press: recorded.key, element: recorded.element });
      case "select":
        return void steps.push({
          select: recorded.options.length > 1 ? recorded.options : recorded.options[0],
          element: recorded.element,
        });
      case "new":
        if (this.last !== "new") steps.push("new");
        return;
      case "type":
        return this.type(recorded);
      case "attach":
        // `ask` attaches files itself, so the click that opened the chooser would only be in the way.
        if (this.last === "click") steps.pop();
        return void this.attached.push(...recorded.names.map((name) => this.variable("file", `the path of ${name}`)));
      case "ask":
        steps.push({ ask: recorded.prompt, ...(this.attached.length > 0 && { attach: this.attached }) });
        this.attached = [];
        return;
      case "unsent": {
        const at = steps.findLastIndex((step) => typeof step === "object" && "ask" in step);
        const [step] = at === -1 ? [] : steps.splice(at, 1);
        if (typeof step === "object" && Array.isArray(step.attach)) this.attached.unshift(...(step.attach as string[]));
      }
    }
  }

  toYaml(): string {
    const vars = Object.fromEntries([...this.vars.keys()].map((name) => [name, null]));
    const document = new Document(
      { target: this.target, ...(this.vars.size > 0 && { vars }), steps: this.steps },
      { aliasDuplicateObjects: false },
    );
    visit(document, {
      Pair: (_, { key, value }) => {
        if (isMap(value) && ["click", "element"].includes(String(key))) value.flow = true;
      },
    });
    const needed = [...this.vars].map(
      ([name, meaning]) => ` Needs --var ${name}=… with ${meaning.replace(/\s/g, " ")}.`,
    );
    if (needed.length > 0) document.commentBefore = needed.join("\n");
    return document.toString({ lineWidth: 120, nullStr: "" });
  }

  private variable(stem: string, meaning: string): string {
    let name = stem;
    for (let count = 2; this.vars.has(name); count++) name = `${stem}_${count}`;
    this.vars.set(name, meaning);
    return `{{${name}}}`;
  }

  /** Each edit reports all that the field holds, so a run of them is one step. */
  private type({ field, element, text }: Extract<RecordedAction, { kind: "type" }>): void {
    const goesOn = this.typing?.field === field && this.typing.step === this.steps.at(-1);
    if (goesOn && text === undefined) return;
    if (goesOn) this.steps.pop();
    const step = { type: text ?? this.variable("password", "the password, which was not recorded"), element };
    this.steps.push(step);
    this.typing = { field, step };
  }
}
