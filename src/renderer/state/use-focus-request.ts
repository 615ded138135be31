import { useEffect, useRef } from "react";
import { clearFocusRequest, useView } from "./view-store";

/** A ref for the field that `requestFocus(name)` gives the keyboard to. */
export function useFocusRequest<Field extends HTMLElement>(name: string) {
  const ref = useRef<Field>(null);
  const wanted = useView((state) => state.focusRequest === name);
  useEffect(() => {
    if (!wanted) return;
    ref.current?.focus();
    if (ref.current instanceof HTMLInputElement) ref.current.select();
    clearFocusRequest();
  }, [wanted]);
  return ref;
}
