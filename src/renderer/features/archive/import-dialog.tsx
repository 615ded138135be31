import "./archive.css";
import { FileArchive } from "lucide-react";
import { Button, useFilePicker } from "../../kit/buttons";
import { Dialog } from "../../kit/dialog";
import { Empty } from "../../kit/empty";
import { useFileDrop } from "../../kit/file-drop";
import { call, pathOf } from "../../state/bridge";
import { startJob } from "../../state/job-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, goTo } from "../../state/view-store";

export async function importFiles(picked: File[]): Promise<void> {
  const files = await Promise.all(picked.map(pathOf));
  await startJob((options) => call("import", { files }, options));
}

function start(files: File[]): void {
  closeDialog();
  goTo("jobs");
  reportFailure(importFiles(files));
}

export default function ImportDialog() {
  const picker = useFilePicker(start);
  const drop = useFileDrop(start);
  return (
    <Dialog title="Import an official export" onClose={closeDialog}>
      <div className="dialog-body stack">
        <p className="muted">Ask for your data in the site's own settings. Importing it twice adds nothing twice.</p>
        <div className="import-zone drop-zone" {...drop}>
          <Empty icon={FileArchive} title="Drop the ZIP or JSON file here">
            <Button data-first look="primary" onClick={picker.pick}>
              Choose a file…
            </Button>
          </Empty>
          {picker.input}
        </div>
      </div>
    </Dialog>
  );
}
