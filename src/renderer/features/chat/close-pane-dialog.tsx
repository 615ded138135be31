import { useState } from "react";
import { FormDialog } from "../../kit/dialog";
import { closePane, labelOf, usePanes } from "../../state/pane-store";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

/** Asks before the focused pane is closed while its site is at work. */
export default function ClosePaneDialog() {
  const [target = ""] = useState(usePanes.getState().focused);
  const title = text.closing.title(labelOf(target));
  return (
    <FormDialog
      title={title}
      action={text.closing.action}
      danger
      submit={() => closePane(target)}
      onClose={closeDialog}
    >
      <p>{text.closing.effect}</p>
    </FormDialog>
  );
}
