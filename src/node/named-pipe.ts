import { readFileSync } from "node:fs";
import { isAlive } from "./processes";

/**
 * Windows has pipes in place of sockets. All users share their names, so another user could take a name that can be
 * foreseen, and be sent our prompts. The app makes up a name at each start, and notes it in a file at the socket's path.
 */
export function isPipeNote(path: string, platform = process.platform): boolean {
  return platform === "win32" && !/^[\\/]{2}[.?][\\/]pipe[\\/]/i.test(path);
}

export function newPipe(): { name: string; note: string } {
  const name = `\\\\.\\pipe\\ai-cli-bridge-${crypto.randomUUID()}`;
  return { name, note: `${name}\n${process.pid}\n` };
}

/** What to connect to for this socket path. The name of an app that has died is free for anyone, so it doesn't count. */
export function endpointOf(path: string, platform = process.platform): string | undefined {
  if (!isPipeNote(path, platform)) return path;
  try {
    const [name, pid] = readFileSync(path, "utf8").split("\n");
    return isAlive(Number(pid)) ? name : undefined;
  } catch {
    return undefined;
  }
}
