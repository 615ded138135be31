let onFault = (error: unknown): void => reportError(error);

/** Sets where exceptions from `guarded` callbacks go. There is one handler for the document. */
export function handleFaults(handler: (error: unknown) => void): void {
  onFault = handler;
}

/** Wraps an event, timer or observer callback. It has no caller, so main would never hear of an exception in it. */
export function guarded<Args extends unknown[]>(callback: (...args: Args) => unknown): (...args: Args) => void {
  return (...args) => {
    try {
      callback(...args);
    } catch (error) {
      onFault(error);
    }
  };
}
