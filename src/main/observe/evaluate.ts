import { abortable, within } from "../../node/deadline";
import { BridgeError, messageOf } from "../../shared/errors";
import type { Pane } from "../panes/pane";

/** Runs a script in the site's own world, where its variables are. */
export async function evaluate(pane: Pane, script: string, seconds: number, signal: AbortSignal): Promise<unknown> {
  const late = () => new BridgeError("E012", `The script did not finish within ${seconds} s. Raise timeout.`);
  const { result, exceptionDetails } = await within(seconds * 1000, late, signal, (signal) => {
    const running = pane.page.session
      // The protocol's own time-out ends an endless loop, which would hang the page.
      .send("Runtime.evaluate", {
        expression: script,
        awaitPromise: true,
        returnByValue: true,
        timeout: seconds * 1000,
      })
      .catch((error: unknown) => {
        if (/terminated|Internal error/i.test(messageOf(error))) throw late();
        throw new BridgeError("E014", `The script gave no value (${messageOf(error)}). Return plain data.`);
      });
    return abortable(running, signal);
  });
  if (!exceptionDetails) return result.value ?? result.unserializableValue ?? null;
  const { exception, text } = exceptionDetails;
  const cause = (exception?.description ?? String(exception?.value ?? text)).split("\n")[0];
  throw new BridgeError("E014", `The script failed: ${cause}. Correct it and retry.`);
}
