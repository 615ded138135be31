import { bounds } from "./bounds";
import { parseJson, type Frame } from "./frames";
import { isRecord, meaningOfField, meaningOfName, namesPart, snakeCase, type Meaning } from "./signs";

/**
 * What an event says it belongs to. The ids of a `conversation`, `message` and `part` go by those names, however the
 * site spells them. Others keep their own, such as a bare `id`, which may be a message's or the event's.
 */
export type Ids = Partial<Record<string, string>>;

/** A string in an event. Those of one `shape` come from the same place in events of the same type. */
export interface Piece {
  text: string;
  shape: string;
  /** The last name on its path. */
  field: string;
  ids: Ids;
  /** It is reasoning, a tool's, a title or the person's own message, and so not the answer. */
  auxiliary: boolean;
  /** A patch adds it to the text last seen in this field, or starts a new text with it. */
  patch?: "append" | "set";
}

interface Listener {
  piece(piece: Piece): void;
  sign(meaning: Meaning, ids: Ids): void;
}

interface Place extends Omit<Piece, "text"> {
  depth: number;
  /** Signs here are about something else: a tool, a step, the prompt or an earlier message. */
  muted: boolean;
}

const typeKeys = new Set(["type", "event", "event_type", "msg", "kind", "op", "action", "object", "message_type"]);
const statusKeys = new Set(["status", "state"]);
const labelKeys = new Set(["role", "sender", "author", "channel", "phase", "field", "content_type", "message_tag"]);
const auxiliaryNames =
  /(?:^|_)(?:reasoning|think|thinking|thoughts?|analysis|tool|tools|title|user|human|system|prompt)(?:_|$)/;
const notText = /(?:^|_)(?:id|ids|uuid|model|slug|url|at|time|timestamp|fingerprint|signature|obfuscation|reason)$/;
const idKeys = [
  ["conversation", /^(?:conversation|conv|chat|session|thread|room)(?:_?id|_uuid)?$/],
  ["message", /^(?:message|msg|response|reply)(?:_?id|_uuid)$/],
  ["part", /^(?:part|item|block)_?id$/],
] as const;
const patchVerbs = /^(?:append|add|replace|set|patch|batch)$/i;

const isName = (value: unknown): value is string => typeof value === "string" && /^[a-z][\w.:/-]{0,63}$/i.test(value);

/** Takes one source's events apart into pieces of text and signs, by their shape alone. */
export class FieldReader {
  /** Patches leave out their path and verb while those stay the same. */
  private lastPatch?: { path: string; verb: string };

  constructor(private readonly listener: Listener) {}

  read({ name, value }: Frame): void {
    const top: Place = { shape: "", field: "", ids: {}, auxiliary: false, depth: 0, muted: false };
    if (typeof value === "string" && /^\s*(?:\[(?:DONE|END|EOS)\]|<\|?(?:end|eos|done)\w*\|?>)\s*$/i.test(value))
      return this.listener.sign({ kind: "finish", name: "[DONE]", final: true }, {});
    if (Array.isArray(value) && value.length > 0 && value.every(isRecord))
      return value.forEach((event) => this.read({ name, value: event }));
    // socket.io sends an event as its name followed by its arguments.
    if (name === "" && Array.isArray(value) && isName(value[0]) && (value.length <= 2 || isRecord(value[1])))
      return this.read({ name: value[0], value: value[1] });
    const label = snakeCase(name);
    this.tell(meaningOfName(label, value, true), { ...top, ids: idsIn(value, {}) });
    this.walk(value, { ...top, shape: label, auxiliary: auxiliaryNames.test(label), muted: namesPart(label) });
  }

  private tell(meaning: Meaning | undefined, { muted, ids }: Place): void {
    if (meaning && !muted) this.listener.sign(meaning, ids);
  }

  private walk(value: unknown, place: Place): void {
    if (place.depth > bounds.depth) return;
    if (typeof value === "string") this.string(value, place);
    else if (Array.isArray(value)) this.list(value, place);
    else if (isRecord(value) && !this.patch(value, place)) this.object(value, place);
  }

  private string(text: string, place: Place): void {
    // Elsewhere, JSON in a string is what the model wrote.
    const inner = /^(?:|data|payload|body)$/.test(place.field) ? parseJson(text) : undefined;
    if (typeof inner === "object") this.walk(inner, { ...place, depth: place.depth + 1 });
    this.listener.piece({ ...place, text });
  }

  private list(items: unknown[], place: Place): void {
    const [verb, path, value] = items;
    if (items.length === 3 && typeof verb === "string" && patchVerbs.test(verb) && Array.isArray(path))
      return this.apply(verb, path.join("/"), value, place);
    if (items.length > 0 && items.every((item) => typeof item === "string")) return this.string(items.join(""), place);
    items.forEach((item, index) => {
      const muted = place.muted || (index < items.length - 1 && !(isRecord(item) && isPatch(item)));
      this.walk(item, { ...place, shape: `${place.shape}/${index}`, depth: place.depth + 1, muted });
    });
  }

  private patch(object: Record<string, unknown>, place: Place): boolean {
    if (!isPatch(object)) return false;
    const [path, verb, value] = [object.p ?? object.path, object.o ?? object.op, object.v ?? object.value];
    if (typeof path === "string") this.lastPatch = { path, verb: typeof verb === "string" ? verb : "append" };
    // With no path, an object is a new document and a string goes on where the last patch did.
    const target = typeof path === "string" || typeof value === "string" ? this.lastPatch : { path: "", verb: "add" };
    if (target) this.apply(target.verb, target.path, value, place);
    return target !== undefined;
  }

  private apply(verb: string, path: string, value: unknown, place: Place): void {
    const names = path.split("/").filter((name) => !/^-?\d*$/.test(name));
    const [field, whole] = [snakeCase(names.at(-1) ?? ""), snakeCase(names.join("_"))];
    const inner = {
      ...place,
      field,
      depth: place.depth + 1,
      auxiliary: auxiliaryNames.test(whole),
      muted: namesPart(whole),
    };
    this.tell(meaningOfField(field, value, value, false), inner);
    if (statusKeys.has(field) && isName(value)) return this.tell(meaningOfName(snakeCase(value), value, false), inner);
    const appends = typeof value === "string" && /append/i.test(verb);
    this.walk(value, { ...inner, shape: `patch:${field}`, patch: appends ? "append" : "set" });
  }

  private object(object: Record<string, unknown>, outer: Place): void {
    const fields = Object.entries(object).map(([key, value]) => [snakeCase(key), value] as const);
    const place = { ...outer, ids: idsIn(object, outer.ids) };
    const names = new Map<string, string>();
    for (const [key, given] of fields) {
      const value = key === "author" && isRecord(given) ? given.role : given;
      if (value === true && /^(?:is_)?(?:thinking|thought|reasoning|user|created_by_user)$/.test(key))
        place.auxiliary = true;
      if (!isName(value) || !(typeKeys.has(key) || labelKeys.has(key) || statusKeys.has(key))) continue;
      const name = snakeCase(value);
      names.set(key, name);
      if (statusKeys.has(key)) continue;
      place.auxiliary ||= auxiliaryNames.test(name);
      if (!typeKeys.has(key)) continue;
      place.shape += `[${name}]`;
      // A length limit or an error may come with the last of the text.
      place.muted ||= namesPart(name) && !/^text(?:_delta)?$/.test(name);
    }
    place.muted ||= place.auxiliary;
    const final = place.depth === 0;
    for (const [key, value] of fields) {
      const name = names.get(key);
      if (name === undefined) this.tell(meaningOfField(key, value, object, final), place);
      else if (!labelKeys.has(key)) this.tell(meaningOfName(name, object, final && typeKeys.has(key)), place);
      if (name !== undefined || (typeof value === "string" && notText.test(key))) continue;
      const [auxiliary, muted] = [
        place.auxiliary || auxiliaryNames.test(key),
        place.muted || namesPart(key) || auxiliaryNames.test(key),
      ];
      this.walk(value, {
        ...place,
        shape: `${place.shape}/${key}`,
        field: key,
        depth: place.depth + 1,
        auxiliary,
        muted,
      });
    }
  }
}

function isPatch(object: Record<string, unknown>): boolean {
  if ("v" in object) return Object.keys(object).every((key) => key.length === 1);
  return "value" in object && typeof object.path === "string" && patchVerbs.test(String(object.op));
}

/** The ids in an object and in its envelope's contents, added to those around it. */
function idsIn(value: unknown, around: Ids): Ids {
  if (!isRecord(value)) return around;
  const ids = { ...idsIn(value.properties ?? value.data ?? value.payload, around) };
  for (const [key, id] of Object.entries(value)) {
    if (typeof id !== "string" && typeof id !== "number") continue;
    const name = snakeCase(key);
    const kind = idKeys.find(([, pattern]) => pattern.test(name))?.[0];
    if (kind || /^(?:(?:event|request|run|task|job|stream|turn)_)?id$/.test(name)) ids[kind ?? name] = String(id);
  }
  return ids;
}
