import { existsSync, lstatSync, readdirSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import type { Conversation } from "../../../shared/methods/archive";
import { conversationOf } from "./merge-note";
import { readNote, type NoteFile } from "./note-file";
import { hasIndex } from "./note-index";

const titleBytes = 150;

/** The Obsidian vault that a folder is in, or else the folder itself. */
function vaultOf(dir: string): string {
  for (let at = dir; at !== dirname(at); at = dirname(at)) if (existsSync(join(at, ".obsidian"))) return at;
  return dir;
}

/** Hidden folders are left out: Obsidian's `.trash` holds notes that the person has deleted. */
function* markdownFilesIn(folder: string): Generator<string> {
  for (const entry of readableEntries(folder)) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isDirectory()) yield* markdownFilesIn(join(folder, entry.name));
    else if (entry.isFile() && /\.(md|markdown|txt)$/i.test(entry.name)) yield join(folder, entry.name);
  }
}

function readableEntries(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** `2026-03-31 Title`, without the characters that a file system or an Obsidian link can't hold. */
function stemOf({ title, created_at }: Conversation): string {
  const date = new Date(created_at);
  const day = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const legal = title.normalize().replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\s*"\\/<>:|?#^[\]]+/gu, " ");
  const { read } = new TextEncoder().encodeInto(legal, new Uint8Array(titleBytes));
  return `${day} ${legal.slice(0, read).replace(/^[ .]+|[ .]+$/g, "") || "Untitled"}`;
}

/** Where a mirror's notes are. A path is from the mirror's folder, with forward slashes. */
export class NotesFolder {
  /** A note is followed anywhere under this. */
  private readonly root: string;
  private readonly rootPath: string;
  private searched?: Map<string, string>;

  /** `settled` tells whether a path is known to hold the note that it held before, so that no search need read it. */
  constructor(
    readonly dir: string,
    private readonly settled: (path: string) => boolean,
  ) {
    this.root = vaultOf(dir);
    this.rootPath = join(this.root, sep);
  }

  absolute(path: string): string {
    return join(this.dir, path);
  }

  /** Changes whenever the file does. Undefined unless it is a plain file. */
  versionOf(path: string): string | undefined {
    try {
      const stats = lstatSync(`${this.dir}/${path}`, { throwIfNoEntry: false });
      return stats?.isFile() ? `${stats.size} ${Math.round(stats.mtimeMs)}` : undefined;
    } catch {
      // A folder on its path has become a file, or can't be entered.
      return undefined;
    }
  }

  /** A conversation's note: where it was last seen, or else wherever the person has moved it. */
  async find(id: string, lastSeen: string | undefined): Promise<{ path: string; file: NoteFile } | undefined> {
    const isThere = lastSeen && this.absolute(lastSeen).startsWith(this.rootPath) && this.versionOf(lastSeen);
    const there = isThere ? { path: lastSeen, file: await readNote(this.absolute(lastSeen)) } : undefined;
    const owner = there && conversationOf(there.file.text);
    if (owner === id) return there;
    const path = (this.searched ??= await this.search()).get(id);
    if (path) return { path, file: await readNote(this.absolute(path)) };
    // A file that no longer says whose note it is has had its comments and front matter removed.
    return owner === undefined ? there : undefined;
  }

  /** A name that no file has. The id keeps apart conversations of one day with the same title. */
  freePath(conversation: Conversation): string {
    const stem = stemOf(conversation);
    for (let attempt = 0; ; attempt++) {
      const path = `${[stem, attempt > 0 && conversation.id, attempt > 1 && attempt].filter(Boolean).join(" ")}.md`;
      if (!lstatSync(this.absolute(path), { throwIfNoEntry: false })) return path;
    }
  }

  filesOf(id: string): string {
    return join(this.dir, "files", id);
  }

  /** The address of a conversation's files in a link from its note. */
  linkToFiles(id: string, notePath: string): string {
    const steps = relative(this.absolute(posix.dirname(notePath)), this.filesOf(id)).split(sep);
    return steps.map((step) => encodeURIComponent(step).replaceAll("(", "%28").replaceAll(")", "%29")).join("/");
  }

  /** Of several copies of a note, the one with the shortest path is taken, since a copy's name gains a suffix. */
  private async search(): Promise<Map<string, string>> {
    const found = new Map<string, string>();
    for (const file of markdownFilesIn(this.root)) {
      const path = relative(this.dir, file).split(sep).join("/");
      if (/^files\/[\da-f]{12}\//.test(path) || this.settled(path) || this.inOtherMirror(file)) continue;
      const id = await readNote(file).then(
        ({ text }) => conversationOf(text),
        () => undefined,
      );
      if (id && path.length < (found.get(id)?.length ?? Infinity)) found.set(id, path);
    }
    return found;
  }

  private inOtherMirror(file: string): boolean {
    return dirname(file) !== this.dir && hasIndex(dirname(file));
  }
}
