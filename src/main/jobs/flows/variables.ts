import { BridgeError } from "../../../shared/errors";
import { fill } from "../template";
import { structured } from "./lists";

/** The variables that every flow has, in local time. One of the flow's own with the same name hides them. */
export function builtInVariables(now = new Date()): Record<string, string> {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  return { date: local.slice(0, 10), time: local.slice(11, 19) };
}

/** The name in a text that is one mark and nothing else. */
const soleName = (template: string) => /^\{\{([^{}]+)\}\}$/.exec(template)?.[1]?.trim();

function partOf(whole: unknown, key: string): unknown {
  const value = structured(whole);
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
}

/** What a run knows: the values that it was given, and those that its steps have made. */
export class Variables {
  /** Only what steps made is reported, since a given value may be a password. */
  readonly made = new Map<string, unknown>();
  /** The latest reply or capture. After an `ask` on several targets there is one for each. */
  private newest: { whole: unknown; parts: unknown[] } = { whole: "", parts: [""] };
  private readonly given: Record<string, unknown>;
  /** The items of the loops that are running, the innermost last. */
  private readonly scopes: Map<string, unknown>[] = [];

  constructor(
    given: Record<string, unknown>,
    /** In a dry run no step makes anything, so marks stay as they are. */
    private readonly lenient: boolean,
    startedAt?: Date,
  ) {
    this.given = { ...builtInVariables(startedAt), ...given };
  }

  get latest(): unknown {
    return this.newest.whole;
  }

  /** Gives a variable a value, and makes that the latest. */
  set(name: string | undefined, value: unknown, parts = [value]): void {
    this.newest = { whole: value, parts };
    if (name) this.assign(name, value);
  }

  assign(name: string, value: unknown): void {
    (this.scopeOf(name) ?? this.made).set(name, value);
  }

  /** Runs work with variables that hide any others of the same names until it ends. */
  async within(values: Record<string, unknown>, work: () => Promise<void>): Promise<void> {
    this.scopes.push(new Map(Object.entries(values)));
    try {
      await work();
    } finally {
      this.scopes.pop();
    }
  }

  /** A copy with every `{{name}}` and `{{rows.0.Column}}` filled in. */
  fill<Value>(value: Value): Value {
    if (typeof value === "string") return fill(value, (name) => this.valueOf(name)) as Value;
    if (Array.isArray(value)) return value.map((item: unknown) => this.fill(item)) as Value;
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, this.fill(inner)])) as Value;
  }

  /** A text that is one mark and nothing else stands for the value itself, such as a table or a number. */
  whole(template: string | undefined): unknown {
    if (template === undefined) return this.latest;
    const name = soleName(template);
    return name ? this.valueOf(name) : this.fill(template);
  }

  /** What a condition has to hold for: the value that it names, or else each of the latest replies. */
  subjects(template: string | undefined): unknown[] {
    return template === undefined ? this.newest.parts : [this.whole(template)];
  }

  private scopeOf(name: string): Map<string, unknown> | undefined {
    return this.scopes.findLast((scope) => scope.has(name));
  }

  private valueOf(name: string): unknown {
    const [first = "", ...path] = name.split(".");
    const scope = this.scopeOf(first);
    const value = path.reduce(partOf, scope ? scope.get(first) : (this.made.get(first) ?? partOf(this.given, first)));
    if (value !== undefined) return value;
    if (this.lenient) return `{{${name}}}`;
    const next =
      path.length > 0 ? "Check the row's number and the column's name." : "The step that sets it has not run.";
    throw new BridgeError("E014", `{{${name}}} has no value. ${next}`);
  }
}
