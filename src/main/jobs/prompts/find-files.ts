import { statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { globby, isDynamicPattern } from "globby";
import ignore from "ignore";
import { BridgeError } from "../../../shared/errors";

/** One of `ask -f`'s arguments: a file, or a folder with a glob to match in it. */
export interface Source {
  given: string;
  root: string;
  glob?: string;
}

const walking = { dot: true, gitignore: true, followSymbolicLinks: false, ignore: ["**/.git/**", "**/.git"] };
const withSlashes = (path: string) => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** Where each pattern looks. A name that exists is taken as it is, since files such as `[id].tsx` look like globs. */
export function sourcesOf(patterns: string[], cwd: string): Source[] {
  return patterns
    .filter((pattern) => !pattern.startsWith("!"))
    .map((given) => {
      const path = resolve(cwd, given);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (stats) return { given, root: path, glob: stats.isDirectory() ? "**" : undefined };
      const segments = withSlashes(given).split("/");
      // Alternatives can span segments, as in `{a,b/c}`, so a brace begins the glob even where it doesn't close.
      const first = segments.findIndex((segment) => segment.includes("{") || (segment && isDynamicPattern(segment)));
      if (first === -1) return { given, root: path };
      return {
        given,
        root: resolve(cwd, `${segments.slice(0, first).join("/") || (first ? "" : ".")}/`),
        glob: segments.slice(first).join("/"),
      };
    });
}

/**
 * The files that these sources name, each once, by the path under which it is shown. Folders and globs honour
 * .gitignore and follow no links. A pattern that begins with `!` excludes, as a line of a .gitignore would.
 */
export async function findFiles(sources: Source[], patterns: string[], cwd: string): Promise<Map<string, string>> {
  const exclusions = patterns.flatMap((pattern) => (pattern.startsWith("!") ? [withSlashes(pattern.slice(1))] : []));
  const excluded = ignore({ allowRelativePaths: true }).add(exclusions.map((pattern) => pattern.replace(/^\.\//, "/")));
  const found = new Map<string, string>();
  for (const source of sources) {
    const paths = await pathsIn(source);
    for (const path of paths) {
      const inside = path.startsWith(`${cwd}${sep}`) ? path.slice(cwd.length + 1) : relative(cwd, path);
      const shown = withSlashes(inside.startsWith("..") && isAbsolute(source.given) ? path : inside);
      if (exclusions.length === 0 || !excluded.ignores(shown.replace(/^(\.\.\/|\/)+/, ""))) found.set(shown, path);
    }
  }
  return found;
}

async function pathsIn({ given, root, glob }: Source): Promise<string[]> {
  const stats = statSync(root, { throwIfNoEntry: false });
  if (glob === undefined && stats?.isFile()) return [root];
  if (glob === undefined) {
    const problem = stats ? "is neither a file nor a folder" : "does not exist";
    throw new BridgeError("E014", `${given} ${problem}. Nothing was sent. Check the path.`);
  }
  const names = stats?.isDirectory() ? await globby(glob, { ...walking, cwd: root }) : [];
  if (names.length > 0) return names.sort().map((name) => join(root, name));
  throw new BridgeError(
    "E014",
    `${given} matches no files, apart from any that .gitignore leaves out. Nothing was sent. Check the pattern.`,
  );
}
