import { BridgeError } from "../shared/errors";

/** Stands in a response for a result that came ahead of it in `chunk` notifications. */
interface Chunked {
  chunked: { chunks: number; bytes: number; sha256: string };
}

export function isChunked(result: unknown): result is Chunked {
  return typeof result === "object" && result !== null && "chunked" in result;
}

export async function joinChunks(chunks: Buffer[], { chunked }: Chunked): Promise<unknown> {
  const { createHash } = await import("node:crypto");
  const whole = Buffer.concat(chunks);
  if (createHash("sha256").update(whole).digest("hex") !== chunked.sha256) {
    const got = `${whole.length} of ${chunked.bytes} bytes`;
    throw new BridgeError("E012", `The result arrived damaged (${got}, with a wrong checksum). Read it again.`);
  }
  return JSON.parse(whole.toString());
}
