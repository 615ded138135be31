import { Button } from "../kit/buttons";
import { Dialog } from "../kit/dialog";
import { reportFailure } from "../state/status-store";
import { leave, stay, useView } from "../state/view-store";
import { text } from "./question-text";

async function saveAndLeave(): Promise<void> {
  try {
    if (await useView.getState().saveChanges?.()) leave();
  } finally {
    stay();
  }
}

export function UnsavedDialog() {
  return (
    <Dialog title={text.leave.title} onClose={stay}>
      <div className="dialog-body stack">
        <p>{text.unsaved}</p>
        <div className="dialog-actions">
          <Button data-first onClick={stay}>
            {text.leave.stay}
          </Button>
          <Button look="danger" onClick={leave}>
            {text.leave.discard}
          </Button>
          <Button look="primary" onClick={() => reportFailure(saveAndLeave())}>
            {text.leave.save}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
