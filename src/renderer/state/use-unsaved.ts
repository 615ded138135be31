import { useEffect, useEffectEvent } from "react";
import { windowCall } from "./bridge";
import { reportFailure } from "./status-store";
import { setSaveChanges } from "./view-store";

/** While a form has changes, leaving it or quitting asks first. `save` resolves with whether they were saved. */
export function useUnsaved(changed: boolean, save: () => Promise<boolean>): void {
  const saveNow = useEffectEvent(save);
  useEffect(() => {
    if (!changed) return;
    setSaveChanges(() => saveNow());
    reportFailure(windowCall("setUnsaved", true));
    return () => {
      setSaveChanges(undefined);
      reportFailure(windowCall("setUnsaved", false));
    };
  }, [changed]);
}
