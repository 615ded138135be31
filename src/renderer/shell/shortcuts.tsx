import { commandIds, commandLabels } from "../../shared/window-commands";
import { keysOf } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { closeDialog } from "../state/view-store";
import { text } from "./text";

export default function Shortcuts() {
  return (
    <Dialog title={commandLabels.shortcuts} onClose={closeDialog}>
      <ul className="dialog-body plain-list shortcuts" tabIndex={0} aria-label={text.shortcuts}>
        {commandIds.filter(keysOf).map((id) => (
          <li key={id} className="row">
            <span className="grow">{commandLabels[id].replace("…", "")}</span>
            <kbd>{keysOf(id)}</kbd>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
