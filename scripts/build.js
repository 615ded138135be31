// Builds everything into out/: the app with electron-vite, then the page script, the CLI and the client with Vite.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build as buildApp } from "electron-vite";
import { build } from "vite";

const root = join(import.meta.dirname, "..");
process.chdir(root);

const bundle = (options) => build({ configFile: false, logLevel: "warn", publicDir: false, ...options });
const forNode = (name, output) =>
  bundle({
    ssr: { noExternal: true },
    build: { ssr: `src/${name}/index.ts`, outDir: `out/${name}`, target: "node20", rolldownOptions: { output } },
  });

await buildApp({ logLevel: "warn" });
await bundle({
  build: {
    outDir: "out/page",
    lib: { entry: "src/page/index.ts", formats: ["iife"], name: "bridge", fileName: () => "page.js" },
  },
});
// CommonJS starts faster than an ES module, and every command pays for the start.
await forNode("cli", { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "chunks/[name]-[hash].cjs" });
await forNode("client", { format: "es", entryFileNames: "[name].js" });
chmodSync("out/cli/index.cjs", 0o755);
