import { useEffect, useState } from "react";
import { FindField } from "../../kit/find-field";
import { onEvent, windowCall } from "../../state/bridge";
import { closeFindBar } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";
import { text } from "./text";

export function FindBar({ target }: { target: string }) {
  const [query, setQuery] = useState("");
  const [found, setFound] = useState({ match: 0, matches: 0 });
  const ref = useFocusRequest<HTMLInputElement>("find");

  useEffect(() => {
    const stopListening = onEvent((event) => event.type === "found" && event.target === target && setFound(event));
    return () => {
      stopListening();
      reportFailure(windowCall("find", { target, text: "", step: 0 }));
    };
  }, [target]);

  const find = (step: -1 | 0 | 1, wanted = query) => {
    setQuery(wanted);
    reportFailure(windowCall("find", { target, text: wanted, step }));
  };
  const close = () => {
    closeFindBar();
    reportFailure(windowCall("focusPane", target));
  };
  return (
    <FindField
      ref={ref}
      label={text.find}
      query={query}
      found={found}
      onQuery={(words) => find(0, words)}
      onStep={find}
      onClose={close}
    />
  );
}
