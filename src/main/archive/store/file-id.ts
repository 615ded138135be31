import { statSync } from "node:fs";

/** Tells one file from another that has taken its path. Undefined if there is none. */
export function fileIdOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
