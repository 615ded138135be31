import { useEffect, useRef } from "react";
import { useShell } from "./shell-store";

/** A ref for the field that `requestFocus(name)` gives the keyboard to. */
export function useFocusRequest<Field extends HTMLElement>(name: string) {
  const ref = useRef<Field>(null);
  const wanted = useShell((shell) => shell.wantsFocus === name);
  useEffect(() => {
    if (!wanted) return;
    ref.current?.focus();
    if (ref.current instanceof HTMLInputElement) ref.current.select();
    useShell.setState({ wantsFocus: undefined });
  }, [wanted]);
  return ref;
}
