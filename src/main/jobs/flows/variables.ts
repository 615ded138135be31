import { BridgeError } from "../../../shared/errors";
import { fill } from "../template";

/** What a run knows: the values that it was given, and those that its steps have made. */
export class Variables {
  /** Only what steps made is reported, since a given value may be a password. */
  readonly made = new Map<string, unknown>();
  /** The latest reply or capture. */
  latest: unknown = "";

  constructor(
    private readonly given: Record<string, string>,
    /** In a dry run no step makes anything, so marks stay as they are. */
    private readonly lenient: boolean,
  ) {}

  set(name: string | undefined, value: unknown): void {
    this.latest = value;
    if (name) this.made.set(name, value);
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
    const name = /^\{\{([^{}]+)\}\}$/.exec(template)?.[1];
    return name ? this.valueOf(name.trim()) : this.fill(template);
  }

  private valueOf(name: string): unknown {
    const [first = "", ...path] = name.split(".");
    const partOf = (value: unknown, key: string): unknown =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
    const value = path.reduce(partOf, this.made.get(first) ?? partOf(this.given, first));
    if (value !== undefined) return value;
    if (this.lenient) return `{{${name}}}`;
    throw new BridgeError("E014", `{{${name}}} has no value. Check the row's number and the column's name.`);
  }
}
