import type { Caller } from "../../../shared/caller";
import { BridgeError, messageOf } from "../../../shared/errors";
import { limits } from "../../../shared/limits";
import { isWebAddress } from "../../../shared/web-address";
import { parseConfig, readConfigFile, type Json } from "../config-file";

const downloadMs = 30_000;
const advice = "Nothing was changed. Correct it, or ask its author for another copy.";

/** A fix's JSON, from a file or from the one address that the person gave. */
export async function readFix(source: string, { signal, progress }: Caller): Promise<Json> {
  const warn = (message: string) => progress({ type: "warning", message });
  if (isWebAddress(source)) return parseConfig(source, await download(source, signal), warn, advice);
  const json = readConfigFile(source, warn, advice);
  if (!json) throw new BridgeError("E014", `${source} does not exist. Check the path.`);
  return json;
}

async function download(address: string, signal: AbortSignal): Promise<Buffer> {
  const failed = (cause: string, next = "Check the address, or download the file and install that.") =>
    new BridgeError("E014", `${address} ${cause}. Nothing was changed. ${next}`);
  const url = URL.parse(address);
  if (!url) throw failed("is not a valid address");
  if (url.protocol !== "https:" && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname))
    throw failed("is not encrypted, so the fix could be altered on its way", "Use its https:// address.");
  try {
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(downloadMs)]);
    const response = await fetch(url, { redirect: "manual", signal: deadline });
    const location = response.headers.get("location");
    if (!response.ok) await response.body?.cancel();
    if (!response.ok && location)
      throw failed(`leads on to ${URL.parse(location, address)?.href}`, "If you trust that address, install from it.");
    if (!response.ok) throw failed(`answered with HTTP ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html"))
      throw failed("is a web page, not a fix", "Give the address of the raw file.");
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > limits.configBytes) throw failed(`is over ${limits.configBytes / 2 ** 20} MB`);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof BridgeError) throw error;
    throw failed(`could not be fetched (${messageOf((error instanceof Error && error.cause) || error)})`);
  }
}
