import { useEffect, useEffectEvent, useState } from "react";
import type { WindowEvent } from "../../shared/window";
import { onEvent } from "./bridge";

const refreshAfterMs = 250;

interface Query<Value> {
  /** The previous value stays while a new one loads, so that lists don't flash. */
  value?: Value;
  error?: unknown;
  /** The value or error belongs to an earlier key. */
  stale: boolean;
  retry: () => void;
}

/** Loads whenever `key` changes, and again after events that `isOutdatedBy`, one load at a time. */
export function useQuery<Value>(
  key: string,
  load: (signal: AbortSignal) => Promise<Value>,
  isOutdatedBy?: (event: WindowEvent) => boolean,
): Query<Value> {
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; error?: unknown }>({});
  const [tries, setTries] = useState(0);
  const loadNow = useEffectEvent(load);
  const matters = useEffectEvent((event: WindowEvent) => isOutdatedBy?.(event) ?? false);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let busy = false;
    let outdated = false;
    const schedule = () => {
      if (busy || !outdated || signal.aborted) return;
      busy = true;
      timer = setTimeout(() => void refresh(), refreshAfterMs);
    };
    async function refresh() {
      [busy, outdated] = [true, false];
      const outcome = await loadNow(signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      );
      if (!signal.aborted) setAnswer({ key, ...outcome });
      busy = false;
      schedule();
    }
    void refresh();
    const stopListening = onEvent((event) => {
      outdated = matters(event) || outdated;
      schedule();
    });
    return () => {
      controller.abort();
      clearTimeout(timer);
      stopListening();
    };
  }, [key, tries]);

  return { value: answer.value, error: answer.error, stale: answer.key !== key, retry: () => setTries(tries + 1) };
}
