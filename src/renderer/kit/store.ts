import { create, type StoreApi, type UseBoundStore } from "zustand";

type Reader<State> = UseBoundStore<Omit<StoreApi<State>, "setState">>;

/**
 * Returns a store's hook, which can only read, and its setter. A module exports the hook and keeps the setter, so that
 * all other code changes the state through that module's functions.
 */
export function createStore<State>(initial: State): [Reader<State>, StoreApi<State>["setState"]] {
  const store = create<State>(() => initial);
  return [store, store.setState];
}
