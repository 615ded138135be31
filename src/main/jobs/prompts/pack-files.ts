import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { decodeText, type Decoding } from "../../../node/text-file";
import { utf16Encoding } from "../../../node/utf16";
import { fenced } from "../../../shared/conversation/fences";
import { BridgeError, messageOf, systemCode } from "../../../shared/errors";
import { limits } from "../../../shared/limits";

interface PackedFile {
  path: string;
  bytes: number;
  /** The file under its path, in a fence that nothing in it can close. */
  section: string;
}

export interface Packed {
  files: PackedFile[];
  skipped: { path: string; reason: "binary" | "secret" }[];
}

const secretName =
  /(^|\/)(\.env(\.(?!example$|sample$|template$|dist$)[^/]+)?|[^/]+\.env|\.envrc|\.(npmrc|pypirc|netrc|pgpass|git-credentials|htpasswd)|id_(rsa|dsa|ecdsa|ed25519)(_sk)?|credentials(\.json)?|secrets?\.(json|ya?ml|toml)|[^/]+\.(pem|key|p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfvars))$/i;
const privateKey = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(\s|\\n|[\w-]+: [^\r\n\\]*(?=[\r\n\\]))+[A-Za-z\d+/]{20}/;

/** Reads files for a prompt, and leaves out binaries and likely secrets. `files` maps each shown path to its place. */
export function packFiles(files: Map<string, string>, decoding: Decoding): Packed {
  const packed: Packed = { files: [], skipped: [] };
  let total = 0;
  for (const [path, place] of files) {
    const bytes = secretName.test(path) ? undefined : read(path, place);
    const text = bytes && !isBinary(bytes) ? decodeText(path, bytes, decoding) : undefined;
    if (!bytes || text === undefined || privateKey.test(text)) {
      packed.skipped.push({ path, reason: bytes && text === undefined ? "binary" : "secret" });
      continue;
    }
    total += bytes.length;
    if (total >= limits.attachmentBytes)
      throw new BridgeError(
        "E014",
        `The files come to over 10 MB, at ${path}. Nothing was sent. Name fewer, or exclude some with -f '!PATTERN'.`,
      );
    // A line break in a name could otherwise pass for the start of another file.
    const name = /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
    packed.files.push({ path, bytes: bytes.length, section: `File: ${name}\n${fenced(text, extname(path).slice(1))}` });
  }
  return packed;
}

function read(path: string, place: string): Buffer {
  try {
    return readFileSync(place);
  } catch (error) {
    const cause = systemCode(error) ?? messageOf(error);
    throw new BridgeError(
      "E014",
      `${path} can't be read (${cause}). Nothing was sent. Check its permissions, or exclude it with -f '!${path}'.`,
    );
  }
}

/** Text has no zero bytes, apart from UTF-16, which has no zero characters. A PDF may have neither. */
function isBinary(bytes: Buffer): boolean {
  if (bytes.toString("latin1", 0, 5) === "%PDF-") return true;
  const utf16 = utf16Encoding(bytes);
  return utf16 ? new TextDecoder(utf16).decode(bytes).includes("\0") : bytes.includes(0);
}
