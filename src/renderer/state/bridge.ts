import { BridgeError } from "../../shared/errors";
import type { Progress } from "../../shared/events";
import type { MethodName, Params, Result } from "../../shared/methods";
import { TextDeltas } from "../../shared/text-deltas";
import type { Control, Outcome, WindowCallName, WindowEvent, WindowParams, WindowResult } from "../../shared/window";

declare const control: Control<File>;

const listeners = new Set<(event: WindowEvent) => void>();
const growing = { reply_text: new TextDeltas(), round_text: new TextDeltas() };
control.listen((sent) => {
  const event = sent.type === "reply_text" || sent.type === "round_text" ? growing[sent.type].unpack(sent) : sent;
  if (event) listeners.forEach((listener) => listener(event));
});

/** Returns the function that removes the listener. */
export function onEvent(listener: (event: WindowEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** An error remembers the target of its call, so that the window can name the site and offer its pane. */
function unwrap(outcome: Outcome, target?: unknown): unknown {
  if (!("failure" in outcome)) return outcome.value;
  throw BridgeError.from({ ...outcome.failure, details: { target, ...outcome.failure.details } });
}

// Ids start from the clock, so that they can't collide with calls still running from before a reload of this page.
let lastCall = Date.now();

/** Calls the method table, as the CLI does. */
export async function call<Name extends MethodName>(
  method: Name,
  params: Params<Name>,
  { signal, progress }: { signal?: AbortSignal; progress?: (update: Progress) => void } = {},
): Promise<Result<Name>> {
  signal?.throwIfAborted();
  const id = ++lastCall;
  const texts = new TextDeltas();
  const cancel = () => control.cancel(id);
  const ended = new Promise<void>((resolve) => {
    const stopListening = onEvent((event) => {
      if (event.type === "progress" && event.call === id) {
        const update = event.update.type === "text" ? texts.unpack(event.update) : event.update;
        if (update) progress?.(update);
      }
      if (event.type !== "call_ended" || event.call !== id) return;
      stopListening();
      signal?.removeEventListener("abort", cancel);
      resolve();
    });
  });
  signal?.addEventListener("abort", cancel);
  const [outcome] = await Promise.all([control.call(id, method, params), ended]);
  return unwrap(outcome, (params as { target?: unknown }).target) as Result<Name>;
}

/** Makes one of the calls that only the window has. */
export async function windowCall<Name extends WindowCallName>(
  name: Name,
  ...[params]: WindowParams<Name> extends undefined ? [] : [WindowParams<Name>]
): Promise<WindowResult<Name>> {
  return unwrap(await control.window(name, params)) as WindowResult<Name>;
}

/** A file that exists only in the clipboard is written out first. */
export async function pathOf(file: File): Promise<string> {
  return (
    control.pathOf(file) ||
    windowCall("keepAttachment", { name: file.name, data: new Uint8Array(await file.arrayBuffer()) })
  );
}
