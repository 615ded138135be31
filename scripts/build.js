// Builds everything into out/: the app with electron-vite, then the page script, the CLI and the client with Vite,
// and the client's types with tsc.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build as buildApp } from "electron-vite";
import { build } from "vite";

const root = join(import.meta.dirname, "..");
process.chdir(root);

const bundle = (options) => build({ configFile: false, logLevel: "warn", publicDir: false, ...options });
const forNode = (name, output, folder = name) =>
  bundle({
    // Electron's unzipper is native code, and its downloader loads a proxy agent by name. ws tries two optional native
    // modules, and must find them missing: Vite would put empty ones in their place.
    ssr: {
      noExternal: true,
      external: ["@electron/get", "@electron-internal/extract-zip", "bufferutil", "utf-8-validate"],
    },
    build: {
      ssr: `src/${folder}/index.ts`,
      outDir: `out/${name}`,
      target: "node20",
      minify: name === "cli",
      rolldownOptions: { output },
    },
  });

function declarations() {
  const tsc = join(dirname(createRequire(import.meta.url).resolve("typescript/package.json")), "bin", "tsc");
  rmSync("out/types", { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, "-p", "src/client/tsconfig.types.json"], { stdio: "inherit" });
  // A project that resolves modules as Node does needs each file named in full.
  for (const name of readdirSync("out/types", { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
    const file = join("out/types", name);
    const inFull = (path) => (existsSync(join(dirname(file), `${path}.d.ts`)) ? `${path}.js` : `${path}/index.js`);
    writeFileSync(file, readFileSync(file, "utf8").replace(/(?<=from "|import\(")\.[^"]*/g, inFull));
  }
}

await buildApp({ logLevel: "warn" });
await bundle({
  build: {
    outDir: "out/page",
    lib: { entry: "src/page/index.ts", formats: ["iife"], name: "bridge", fileName: () => "page.js" },
    // One character beyond Latin-1 doubles the memory that the source takes, in every pane.
    rolldownOptions: { output: { minify: { codegen: { asciiOnly: true } } } },
  },
});
// CommonJS starts faster than an ES module, and every command pays for the start.
await forNode("cli", { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "chunks/[name]-[hash].cjs" });
await forNode("client", { format: "es", entryFileNames: "[name].js" });
await forNode("get-electron", { format: "es", entryFileNames: "[name].js" }, "client/get-electron");
chmodSync("out/cli/index.cjs", 0o755);
declarations();
