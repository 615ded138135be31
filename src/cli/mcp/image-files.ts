import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../shared/errors";

export interface Image {
  mimeType: string;
  /** Base64. */
  data: string;
  target?: string;
}

export const imageFilesField = z
  .array(
    z.object({
      path: z.string().optional(),
      mime_type: z.string(),
      target: z.string().optional(),
      error: z.string().optional().describe("Why there is no file"),
    }),
  )
  .optional()
  .describe("The result's pictures as files, which last as long as this server. Open one to see it");

let folder: string | undefined;

/**
 * Codex, among others, shows its model only `structuredContent` when a result has it, and so none of the image blocks.
 * Base64 in there would be read as text, so the result names a file, which the client's own image tool can open.
 */
export function saveImage({ mimeType: mime_type, data, target }: Image) {
  try {
    if (!folder) {
      const made = (folder = mkdtempSync(join(tmpdir(), "ai-cli-bridge-images-")));
      process.once("exit", () => rmSync(made, { recursive: true, force: true }));
    }
    // The system may clear its temporary folder under a server that runs for days.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const path = join(
      folder,
      `${createHash("sha256").update(data).digest("hex").slice(0, 16)}.${mime_type.replace("image/", "")}`,
    );
    writeFileSync(path, data, { encoding: "base64", mode: 0o600 });
    return { path, mime_type, target };
  } catch (error) {
    // Failing the call would lose the reply's text too, and invite the same prompt again.
    return { mime_type, target, error: messageOf(error) };
  }
}
