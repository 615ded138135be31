import { appendFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { BridgeError, systemCode } from "../shared/errors";

export interface TraceEntry {
  method: string;
  error?: unknown;
  /** A picture of the pane, in base64. */
  png?: string;
}

function writing<Value>(path: string, write: () => Value): Value {
  try {
    return write();
  } catch (error) {
    throw new BridgeError("E010", `Can't write the trace to ${path} (${systemCode(error)}). Use another path.`);
  }
}

/** A trace on disk: a line for each call, and beside the file, any pictures that come with them. */
export class TraceFile {
  private pictures = 0;

  /** It fails at once if the file can't be written, before anything has been done untraced. */
  constructor(readonly path: string) {
    this.append("");
  }

  /** In a folder of its own under `parent`, which is named after the time, so that runs sort in order. */
  static inNewFolder(parent: string): TraceFile {
    const time = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
    const folder = writing(parent, () => {
      mkdirSync(parent, { recursive: true });
      return mkdtempSync(join(parent, `${time}-`));
    });
    return new TraceFile(join(folder, "trace.jsonl"));
  }

  add({ png, ...entry }: TraceEntry): void {
    const screenshot =
      png && `${String(++this.pictures).padStart(4, "0")}-${entry.method}${entry.error ? "-failed" : ""}.png`;
    if (screenshot) {
      const path = join(dirname(this.path), screenshot);
      writing(path, () => writeFileSync(path, png, { encoding: "base64", mode: 0o600 }));
    }
    this.append(`${JSON.stringify({ ...entry, screenshot })}\n`);
  }

  private append(text: string): void {
    writing(this.path, () => appendFileSync(this.path, text, { mode: 0o600 }));
  }
}
