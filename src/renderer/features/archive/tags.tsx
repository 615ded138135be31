import { useState } from "react";
import type { ConversationInfo } from "../../../shared/methods/archive";
import { FormDialog } from "../../kit/dialog";
import { Field } from "../../kit/field";
import { call } from "../../state/bridge";
import { closeDialog } from "../../state/view-store";
import { text } from "./text";

export function Tags({ tags = [] }: Pick<ConversationInfo, "tags">) {
  return (
    <span className="tags clip">
      {tags.map((tag) => (
        <span key={tag} className="badge">
          {tag}
        </span>
      ))}
    </span>
  );
}

export function TagsDialog({ id, tags = [] }: Pick<ConversationInfo, "id" | "tags">) {
  const [typed, setTyped] = useState(tags.join(", "));
  const submit = () =>
    call("history.mark", { ids: [id], untag: tags, tag: typed.split(",").filter((tag) => tag.trim()) });
  return (
    <FormDialog title={text.tagging.title} action={text.tagging.action} submit={submit} onClose={closeDialog}>
      <Field label={text.tagging.label} hint={text.tagging.hint}>
        {(control) => (
          <input {...control} data-first value={typed} onChange={(event) => setTyped(event.target.value)} />
        )}
      </Field>
    </FormDialog>
  );
}
