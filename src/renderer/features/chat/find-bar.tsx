import { ChevronDown, ChevronUp, X } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { IconButton } from "../../kit/buttons";
import { onEvent, windowCall } from "../../state/bridge";
import { closeFindBar } from "../../state/pane-store";
import { reportFailure } from "../../state/status-store";
import { useFocusRequest } from "../../state/use-focus-request";

export function FindBar({ target }: { target: string }) {
  const [text, setText] = useState("");
  const [found, setFound] = useState({ match: 0, matches: 0 });
  const ref = useFocusRequest<HTMLInputElement>("find");

  useEffect(() => {
    const stopListening = onEvent((event) => event.type === "found" && event.target === target && setFound(event));
    return () => {
      stopListening();
      reportFailure(windowCall("find", { target, text: "", step: 0 }));
    };
  }, [target]);

  const find = (step: -1 | 0 | 1, wanted = text) => {
    setText(wanted);
    reportFailure(windowCall("find", { target, text: wanted, step }));
  };
  const close = () => {
    closeFindBar();
    reportFailure(windowCall("focusPane", target));
  };
  const onKeyDown = ({ key, shiftKey }: KeyboardEvent) => {
    if (key === "Enter") find(shiftKey ? -1 : 1);
    if (key === "Escape") close();
  };
  return (
    <div className="find-bar" role="search">
      <input
        ref={ref}
        className="input grow"
        aria-label="Find in page"
        placeholder="Find in page"
        value={text}
        onChange={(event) => find(0, event.target.value)}
        onKeyDown={onKeyDown}
      />
      <output className="small muted">{text && (found.matches ? `${found.match} of ${found.matches}` : "None")}</output>
      <IconButton icon={ChevronUp} label="Previous match" onClick={() => find(-1)} />
      <IconButton icon={ChevronDown} label="Next match" onClick={() => find(1)} />
      <IconButton icon={X} label="Close find" onClick={close} />
    </div>
  );
}
