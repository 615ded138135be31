import { ChevronDown, ChevronUp, X } from "lucide-react";
import { useEffect, useState, type KeyboardEvent } from "react";
import { onEvent, windowCall } from "../bridge";
import { IconButton } from "../kit/buttons";
import { attempt } from "../shell/shell-store";
import { useFocusRequest } from "../shell/use-focus-request";
import { usePanes } from "./pane-store";

export function FindBar({ target }: { target: string }) {
  const [text, setText] = useState("");
  const [found, setFound] = useState({ match: 0, matches: 0 });
  const ref = useFocusRequest<HTMLInputElement>("find");

  useEffect(() => {
    const stopListening = onEvent((event) => event.type === "found" && event.target === target && setFound(event));
    return () => {
      stopListening();
      attempt(windowCall("find", { target, text: "", step: 0 }));
    };
  }, [target]);

  const find = (step: -1 | 0 | 1, wanted = text) => {
    setText(wanted);
    attempt(windowCall("find", { target, text: wanted, step }));
  };
  const close = () => {
    usePanes.setState({ finding: undefined });
    attempt(windowCall("focusPane", target));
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
