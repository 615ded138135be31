import "./archive.css";
import { FileArchive, Square, SquareCheck } from "lucide-react";
import { useState } from "react";
import { Button, useFilePicker } from "../../kit/buttons";
import { Dialog } from "../../kit/dialog";
import { Empty } from "../../kit/empty";
import { useFileDrop } from "../../kit/file-drop";
import { call, pathOf } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, goTo } from "../../state/view-store";
import { text } from "./text";

export async function importFiles(picked: File[], restoreDeleted = false): Promise<void> {
  const files = await Promise.all(picked.map(pathOf));
  await startJob((options) => call("import", { files, restore_deleted: restoreDeleted }, options));
}

export default function ImportDialog() {
  const [restoreDeleted, setRestoreDeleted] = useState(false);
  const start = (files: File[]) => {
    closeDialog();
    goTo("jobs");
    reportFailure(importFiles(files, restoreDeleted));
  };
  const picker = useFilePicker(start);
  const drop = useFileDrop(start);
  return (
    <Dialog title={text.importing.title} onClose={closeDialog}>
      <div className="dialog-body stack">
        <p className="muted">{text.importing.advice}</p>
        <button
          type="button"
          className="row restore-deleted"
          role="checkbox"
          aria-checked={restoreDeleted}
          onClick={() => setRestoreDeleted(!restoreDeleted)}
        >
          {restoreDeleted ? <SquareCheck aria-hidden /> : <Square aria-hidden />}
          {text.importing.restore}
        </button>
        <div className="import-zone drop-zone" {...drop}>
          <Empty icon={FileArchive} title={text.importing.drop}>
            <Button data-first look="primary" onClick={picker.pick}>
              {text.importing.choose}
            </Button>
          </Empty>
          {picker.input}
        </div>
      </div>
    </Dialog>
  );
}
