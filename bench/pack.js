import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";

const [count, rounds] = [2000, 15];

function writeRepository(folder) {
  for (let at = 0; at < count; at++) {
    const parent = join(folder, `package-${at % 20}`, `part-${at % 100}`);
    mkdirSync(parent, { recursive: true });
    writeFileSync(
      join(parent, `file-${at}.ts`),
      `export const value${at} = compute("a line of code", ${at});\n`.repeat(40),
    );
  }
  writeFileSync(join(folder, ".gitignore"), ".gitignore\nnode_modules\ndist\n*.log\n");
}

/** The least that any tool must do: list the folder and read each file as text. */
function readAll(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
}

export default async function packing() {
  const folder = mkdtempSync(join(tmpdir(), "bridge-bench-pack-"));
  try {
    const [repository, outDir] = [join(folder, "repository"), join(folder, "out")];
    writeRepository(repository);
    const output = { format: "cjs", entryFileNames: "entry.cjs" };
    const ssr = join(import.meta.dirname, "pack/entry.ts");
    await build({
      configFile: false,
      logLevel: "warn",
      ssr: { noExternal: true },
      build: { ssr, outDir, rolldownOptions: { output } },
    });
    const { pack } = createRequire(import.meta.url)(join(outDir, "entry.cjs"));
    if ((await pack(repository)).packed.files.length !== count) throw new Error("Some files were not packed");

    const times = { pack: [], read: [] };
    for (let round = 0; round < rounds; round++) {
      for (const [side, work] of Object.entries({ pack, read: readAll })) {
        const start = performance.now();
        await work(repository);
        times[side].push(performance.now() - start);
      }
    }
    const [packed, read] = Object.values(times).map((all) => all.sort((a, b) => a - b)[rounds >> 1]);
    const detail = `${packed.toFixed(0)} ms against ${read.toFixed(0)} ms; medians of ${rounds}`;
    return [
      {
        name: `Packing ${count} files, against listing and reading them`,
        value: packed / read,
        limit: { max: 3 },
        detail,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
