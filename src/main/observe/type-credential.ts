import { BridgeError } from "../../shared/errors";
import type { ElementInfo, Step } from "../../shared/methods/observe";
import type { Pane } from "../panes/pane";
import { noteTyped } from "../vault/redaction";
import type { Credential } from "../vault/vault-file";
import { reach } from "./reach";

/** Types one of the vault's secrets, which only a document of the credential's own origin is ever given. */
export async function typeCredential(
  pane: Pane,
  { locator, name, append }: Extract<Step, { action: "type_credential" }>,
  credentials: Credential[],
  ms: number,
  signal: AbortSignal,
): Promise<ElementInfo> {
  const notTyped = (code: "E004" | "credential_refused", cause: string) =>
    new BridgeError(code, `The credential "${name}" was not typed: ${cause}. Check the step's element and the page.`);
  const credential = credentials.find((one) => one.name === name);
  if (!credential) throw notTyped("credential_refused", "the vault did not give it");
  const { origin, secret } = credential;
  const { document, element } = await reach(pane, locator, ms, signal, async ({ document, element: { ref } }) => {
    const refusal = await document.script.call("refusesCredential", { ref, origin }, signal);
    if (refusal) throw notTyped("credential_refused", refusal);
    const way = await document.script.call("focusOn", { ref, caret: append ? "end" : "all" }, signal);
    return typeof way === "object" ? way : undefined;
  });
  noteTyped(credential);
  const failure = await document.script.call("typeCredential", { ref: element.ref, secret }, signal);
  if (failure) throw notTyped("E004", failure);
  return element;
}
