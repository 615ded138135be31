import { BridgeError } from "../../shared/errors";

/** A name as it is stored: lower case, `[a-z0-9_-]`, at most 32 characters. */
export function targetName(given: string): string {
  const name = given
    .toLowerCase()
    .replace(/[^a-z0-9_-]+/g, "_")
    .replace(/_+/g, "_")
    .replace(/^_|_$/g, "")
    .slice(0, 32)
    .replace(/_$/, "");
  if (/[a-z0-9]/.test(name)) return name;
  throw new BridgeError("E003", `"${given}" can't name a target. Use letters a to z, digits, _ and -.`);
}
