import { rmSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "../../../node/write-file";
import { checkAttachment, type Attachment } from "../../send/attachment-file";

/** Text that goes as an attached file to a site whose composer can't take it. */
export interface Bundle {
  /** The prompt that goes with the file. */
  prompt: string;
  name: string;
  text: string;
}

/** Runs work that may need the bundle as a file. The file is written when first asked for, and removed afterwards. */
export async function withBundle<Value>(
  folder: string,
  bundle: Bundle | undefined,
  work: (asFile?: () => { prompt: string; file: Attachment }) => Promise<Value>,
): Promise<Value> {
  if (!bundle) return work();
  try {
    return await work(() => {
      const path = join(folder, bundle.name);
      writePrivateFile(path, bundle.text);
      return { prompt: bundle.prompt, file: checkAttachment(path) };
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
