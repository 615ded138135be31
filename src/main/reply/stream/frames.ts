import { createParser } from "eventsource-parser";
import { bounds } from "./bounds";

/** One event of a stream, without its framing. `value` is parsed JSON, or text. */
export interface Frame {
  name: string;
  value: unknown;
}

type OnFrame = (frame: Frame) => void;

const eventStream = /^\s*(?:data|event|id|retry)?:/;
/** JSON after nothing, a guard against script inclusion, a length, a packet type, a line's label or a binary header. */
const jsonStream = /^\s*(?:\)\]\}'|[\d\s:]*(?:\/[^,\s]*,\d*)?[[{]|\w{1,3}:["[{]|\d\p{Cc}|\0\0)/u;
/** A string on a line of its own. Plain text may begin with a quotation mark too. */
const stringLines = /^"(?:[^"\\\n]|\\.)*"\r?\n/;
/** The first characters of a body that could still become one of the above. */
const undecided = /^\s*(?:".*|[a-z]{0,5}|[\d\s:]{0,12}|\w{1,3}:|\)\]?\}?|\0)$/;
const heartbeat = /(?:^|[._-])(?:ping|pong|heartbeat|keep.?alive)$/i;
/** What the labels of `0:"text"` lines stand for, where it matters. */
const lineLabels: Record<string, string> = {
  "3": "error",
  d: "finish",
  e: "finish-step",
  f: "start",
  g: "reasoning",
  a: "tool",
};

export function parseJson(text: string): unknown {
  if (!/^\s*["[{]/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function isHeartbeat({ name, value }: Frame): boolean {
  const type = typeof value === "object" && value !== null && "type" in value ? value.type : undefined;
  return [name, type].some((word) => typeof word === "string" && heartbeat.test(word));
}

/** Returns a function that takes a body in any pieces. It finds no frames in plain text. */
export function bodyReader(onFrame: OnFrame): (text: string) => void {
  let start = "";
  let read: ((text: string) => void) | undefined;
  return (text) => {
    if (read) return read(text);
    start = (start + text).replace(/^\uFEFF/, "");
    if (start.length < bounds.label && undecided.test(start)) return;
    const isJson = jsonStream.test(start) || stringLines.test(start);
    read = eventStream.test(start) ? eventReader(onFrame) : isJson ? jsonReader(onFrame) : () => {};
    read(start);
  };
}

/** Reads one whole message of a socket or an event stream. */
export function readMessage(name: string, text: string, onFrame: OnFrame): void {
  const value = parseJson(text);
  if (value !== undefined) return onFrame({ name, value });
  let found = false;
  // A socket's message may hold a packet type, several values or a whole event stream.
  if (name === "") bodyReader((frame) => ((found = true), onFrame(frame)))(text);
  if (!found) onFrame({ name, value: text });
}

function eventReader(onFrame: OnFrame): (text: string) => void {
  let pending = 0;
  const parser = createParser({
    onEvent: ({ event, data }) => {
      pending = 0;
      readMessage(event ?? "message", data, onFrame);
    },
    onComment: () => (pending = 0),
  });
  return (text) => {
    if ((pending += text.length) <= bounds.frame) parser.feed(text);
  };
}

/** Finds each JSON value in a text, whatever separates them, in one pass. */
function jsonReader(onFrame: OnFrame): (text: string) => void {
  let [value, before, depth, skip, inString, escaped, inList] = ["", "", 0, 0, false, false, false];
  const emit = () => {
    const parsed = parseJson(value);
    const label = /(?:^|\n)(\w):$/.exec(before)?.[1];
    // Labels that count up, as in React's server components, mark objects and mean nothing.
    const named =
      label !== undefined && (typeof parsed === "string" || /"finishReason"|"messageId"|"toolCallId"/.test(value));
    if (parsed !== undefined) onFrame({ name: named ? (lineLabels[label] ?? label) : "", value: parsed });
    value = before = "";
  };
  return (text) => {
    for (const character of text) {
      if (skip > 0) skip--;
      else if (depth === 0 && !inString && !'"[{'.includes(character)) {
        // gRPC-Web and Connect put a flag and four bytes of length first, and those may look like JSON.
        if (character <= "\x02") skip = 4;
        if (character === "]") inList = false;
        before = (before + character).slice(-bounds.label);
      } else {
        // One long array of objects is a stream of those objects.
        if (character === "{" && depth === 1 && !inList && value.length < bounds.label && value.trim() === "[")
          [value, depth, inList] = ["", 0, true];
        if (value.length < bounds.frame) value += character;
        if (escaped) escaped = false;
        else if (character === '"') inString = !inString;
        else if (inString) escaped = character === "\\";
        else if (character === "[" || character === "{") depth++;
        else if (character === "]" || character === "}") depth--;
        if (depth === 0 && !inString) emit();
      }
    }
  };
}
