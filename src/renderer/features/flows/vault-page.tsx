import { Copy, KeyRound, Lock, Plus, Trash2 } from "lucide-react";
import type { CredentialInfo } from "../../../shared/methods/vault";
import { Button, IconButton } from "../../kit/buttons";
import { Empty, Failed } from "../../kit/empty";
import { call, windowCall } from "../../state/bridge";
import { reportFailure, showStatus } from "../../state/status-store";
import { useQuery } from "../../state/use-query";
import { openDialog } from "../../state/view-store";
import { ConfirmDialog } from "./fields";
import { text } from "./text";
import { CreateVaultDialog, CredentialDialog, UnlockDialog } from "./vault-dialogs";

function CredentialRow({ credential: { name, origin } }: { credential: CredentialInfo }) {
  const words = text.secrets;
  const mark = `{{credential:${name}}}`;
  const copy = () => windowCall("copy", mark).then(() => showStatus({ text: words.copied(mark) }));
  const remove = () => call("vault.delete", { name });
  const confirm = <ConfirmDialog title={words.deleteTitle(name)} consequence={words.deleteText} run={remove} />;
  return (
    <li className="flow-row list-row row" aria-label={name}>
      <KeyRound aria-hidden />
      <div className="grow">
        <h3 className="clip">{name}</h3>
        <p className="muted clip">{origin}</p>
      </div>
      <code className="muted clip">{mark}</code>
      <IconButton icon={Copy} label={words.copy(mark)} onClick={() => reportFailure(copy())} />
      <IconButton icon={Trash2} label={words.remove(name)} onClick={() => openDialog(confirm)} />
    </li>
  );
}

async function readVault(signal: AbortSignal) {
  const { state } = await call("vault.status", {}, { signal });
  return { state, credentials: state === "unlocked" ? await call("vault.list", {}, { signal }) : [] };
}

export function VaultPage() {
  const words = text.secrets;
  const { value, error, retry } = useQuery("vault", readVault, ({ type }) => type === "vault_changed");
  const { state, credentials = [] } = value ?? {};
  return (
    <>
      <header className="bar">
        <h2 className="grow">{text.vault}</h2>
        {state === "unlocked" && (
          <>
            <Button icon={Lock} onClick={() => reportFailure(call("vault.lock", {}))}>
              {words.lock}
            </Button>
            <Button icon={Plus} onClick={() => openDialog(<CredentialDialog />)}>
              {words.add}
            </Button>
          </>
        )}
      </header>
      {error !== undefined && <Failed title={text.notLoaded} error={error} retry={retry} />}
      {state === "none" && (
        <Empty icon={KeyRound} title={words.none} text={words.about}>
          <Button look="primary" onClick={() => openDialog(<CreateVaultDialog />)}>
            {words.create}
          </Button>
        </Empty>
      )}
      {state === "locked" && (
        <Empty icon={Lock} title={words.locked} text={words.lockedText}>
          <Button look="primary" onClick={() => openDialog(<UnlockDialog />)}>
            {words.unlock}
          </Button>
        </Empty>
      )}
      {state === "unlocked" && credentials.length === 0 && (
        <Empty icon={KeyRound} title={words.empty} text={words.emptyText} />
      )}
      {credentials.length > 0 && (
        <ul className="scroll plain-list" aria-label={text.vault}>
          {credentials.map((credential) => (
            <CredentialRow key={credential.name} credential={credential} />
          ))}
        </ul>
      )}
    </>
  );
}
