import { Ellipsis } from "lucide-react";
import { useState } from "react";
import type { SessionView } from "../../../shared/window-chat";
import { IconButton } from "../../kit/buttons";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { Menu } from "../../kit/menu";
import { call, windowCall } from "../../state/bridge";
import { continueSession, titleOf } from "../../state/session-store";
import { reportFailure } from "../../state/status-store";
import { closeDialog, openDialog } from "../../state/view-store";
import { text } from "./text";

function RenameDialog({ session }: { session: SessionView }) {
  const [title, setTitle] = useState(titleOf(session));
  const submit = () => windowCall("renameSession", { name: session.name, title });
  return (
    <FormDialog title={text.rename.title} action={text.rename.action} submit={submit} onClose={closeDialog}>
      <Field label={text.rename.label} hint={text.rename.hint(session.name)}>
        {(control) => (
          <input
            {...control}
            data-first
            required
            pattern=".*\S.*"
            maxLength={80}
            value={title}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTitle(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}

function DeleteDialog({ session }: { session: SessionView }) {
  const { name, running } = session;
  const submit = async () => {
    await call("jobs.stop", { session: name });
    await call("sessions.delete", { name });
  };
  const title = text.delete.title(titleOf(session));
  return (
    <FormDialog title={title} action={text.delete.action} danger submit={submit} onClose={closeDialog}>
      <p>{text.delete.effect}</p>
      {running && <p>{text.delete.running}</p>}
    </FormDialog>
  );
}

async function save(session: SessionView): Promise<void> {
  await (await import("./session-export")).exportSession(session);
}

export function SessionMenu({ session, label }: { session: SessionView; label: string }) {
  const groups = [
    [
      { label: text.continueInPanes, run: () => continueSession(session.name, { comparing: false }) },
      { label: text.rename.item, run: () => openDialog(<RenameDialog session={session} />) },
      { label: text.export.item, run: () => reportFailure(save(session)) },
    ],
    [{ label: text.delete.item, run: () => openDialog(<DeleteDialog session={session} />) }],
  ];
  return (
    <Menu groups={groups} align="start">
      <IconButton icon={Ellipsis} label={label} />
    </Menu>
  );
}
