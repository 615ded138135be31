import { useEffect, useState } from "react";
import type { AtHand, AtHandStatus } from "../../../shared/window";
import { keysInWords } from "../../kit/buttons";
import { windowCall } from "../../state/bridge";
import { reportFailure } from "../../state/status-store";
import { Setting } from "./setting";
import { text } from "./text";

export function AtHandSettings() {
  const [status, setStatus] = useState<AtHandStatus>();
  const apply = (chosen: AtHand | undefined) => reportFailure(windowCall("atHand", chosen).then(setStatus));
  useEffect(() => apply(undefined), []);
  if (!status) return null;
  const { tray, quickAsk, canHide, refused, choices } = status;
  return (
    <div className="setting-group">
      <Setting title={text.tray.title} text={canHide ? text.tray.hint : text.tray.unavailable}>
        <input
          type="checkbox"
          role="switch"
          className="switch"
          aria-label={text.tray.title}
          checked={tray}
          disabled={!canHide}
          onChange={() => apply({ tray: !tray, quickAsk })}
        />
      </Setting>
      <Setting title={text.quickAsk.title} text={text.quickAsk.hint}>
        <select
          className="input"
          aria-label={text.quickAsk.title}
          aria-invalid={refused}
          value={quickAsk ?? ""}
          onChange={({ target }) => apply({ tray, quickAsk: choices.find((keys) => keys === target.value) })}
        >
          <option value="">{text.quickAsk.off}</option>
          {choices.map((keys) => (
            <option key={keys} value={keys}>
              {keysInWords(keys)}
            </option>
          ))}
        </select>
      </Setting>
      {refused && (
        <p className="setting problem" role="alert">
          {text.quickAsk.refused}
        </p>
      )}
    </div>
  );
}
