import { webAddressOf } from "../../../shared/web-address";
import { FormDialog } from "../../kit/dialog";
import { WordedError } from "../../kit/problem";
import { call } from "../../state/bridge";
import { closeDialog } from "../../state/view-store";
import { useTextField } from "./fields";
import { text } from "./text";

const firstPassword = { type: "password", "data-first": true };

export function CreateVaultDialog() {
  const [password, field] = useTextField(text.secrets.master, { ...firstPassword, hint: text.secrets.noRecovery });
  const [again, againField] = useTextField(text.secrets.again, { type: "password" });
  const create = async () => {
    if (password !== again) throw new WordedError(text.secrets.differ);
    await call("vault.init", { password });
  };
  return (
    <FormDialog title={text.secrets.create} action={text.list.create} submit={create} onClose={closeDialog}>
      {field}
      {againField}
    </FormDialog>
  );
}

export function UnlockDialog() {
  const [password, field] = useTextField(text.secrets.master, firstPassword);
  const unlock = () => call("vault.unlock", { password });
  return (
    <FormDialog title={text.secrets.unlockTitle} action={text.secrets.unlock} submit={unlock} onClose={closeDialog}>
      {field}
    </FormDialog>
  );
}

export function CredentialDialog() {
  const words = text.secrets;
  const pattern = "[\\p{L}\\p{N}_][\\p{L}\\p{N}_.\\-]*";
  const [name, nameField] = useTextField(text.name, {
    "data-first": true,
    hint: words.nameHint,
    pattern,
    maxLength: 64,
  });
  const [origin, originField] = useTextField(words.origin, {
    hint: words.originHint,
    placeholder: "https://example.com",
  });
  const [secret, secretField] = useTextField(words.secret, { type: "password", hint: words.secretHint, minLength: 4 });
  const add = () => call("vault.add", { name, origin: webAddressOf(origin.trim()) ?? origin.trim(), secret });
  return (
    <FormDialog title={words.add} action={text.flow.save} submit={add} onClose={closeDialog}>
      {nameField}
      {originField}
      {secretField}
    </FormDialog>
  );
}
