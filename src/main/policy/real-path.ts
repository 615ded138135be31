import { readlinkSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve, sep } from "node:path";
import { BridgeError } from "../../shared/errors";

const maxLinks = 40;
const segmentsOf = (path: string) => path.slice(parse(path).root.length).split(sep === "/" ? "/" : /[\\/]/);

function linkAt(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

/** Where an absolute path leads. Unlike `realpath`, it follows links to places that don't exist yet. */
function realPath(path: string): string {
  let place = parse(path).root;
  let links = 0;
  const ahead = segmentsOf(path);
  for (let segment = ahead.shift(); segment !== undefined; segment = ahead.shift()) {
    const next = segment === ".." ? dirname(place) : join(place, segment);
    const link = linkAt(next);
    if (link === undefined) place = next;
    else {
      if (++links > maxLinks) throw new BridgeError("E010", `${path} is a loop of links. Use another path.`);
      if (isAbsolute(link)) place = parse(link).root;
      ahead.unshift(...segmentsOf(link));
    }
  }
  return place;
}

/** `link/..` is one place to the system and another to `path.join`, and a handler may use either. */
export function placesOf(path: string): string[] {
  return [...new Set([realPath(path), realPath(resolve(path))])];
}

export function isWithin(place: string, folder: string): boolean {
  return `${place}${sep}`.startsWith(`${realPath(folder)}${sep}`);
}
