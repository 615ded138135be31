import { accessSync, constants, statSync } from "node:fs";
import { basename } from "node:path";
import { BridgeError, systemCode } from "../../shared/errors";
import { limits } from "../../shared/limits";

export interface Attachment {
  path: string;
  name: string;
  bytes: number;
}

export function sizeText(bytes: number): string {
  return bytes < 1024
    ? `${bytes} B`
    : bytes < 2 ** 20
      ? `${(bytes / 1024).toFixed(1)} KB`
      : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

export function checkAttachment(path: string): Attachment {
  const unusable = (problem: string) => new BridgeError("E009", `Can't attach ${path}: ${problem}. Nothing was sent.`);
  let stats;
  try {
    stats = statSync(path);
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw unusable(
      systemCode(error) === "EACCES"
        ? "it is not readable. Check its permissions"
        : "it does not exist. Check the path",
    );
  }
  if (!stats.isFile()) throw unusable("it is not a file. Name a file");
  if (stats.size >= limits.attachmentBytes)
    throw unusable(`it is ${sizeText(stats.size)}, and a file must be under 10 MB. Attach a smaller one`);
  return { path, name: basename(path), bytes: stats.size };
}
