/** One kind of event. `on` returns the function that removes the listener. */
export class Emitter<Value> {
  private readonly listeners = new Set<(value: Value) => void>();

  on(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of Array.from(this.listeners)) listener(value);
  }
}
