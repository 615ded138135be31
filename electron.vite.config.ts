import { readdirSync } from "node:fs";
import { basename } from "node:path";
import react from "@vitejs/plugin-react";
import { defineConfig } from "electron-vite";

const commonJs = { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "chunks/[name]-[hash].cjs" } as const;

// A worker or a process of its own, `NAME.entry.ts`, becomes out/main/NAME.cjs.
const entries = Object.fromEntries(
  readdirSync("src/main", { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".entry.ts"))
    .map((file) => [basename(file, ".entry.ts"), `src/main/${file}`]),
);

export default defineConfig({
  main: {
    build: {
      externalizeDeps: { exclude: ["zod"] },
      // V8 keeps every script's source in memory.
      minify: true,
      rolldownOptions: {
        input: { index: "src/main/index.ts", ...entries },
        // One character beyond Latin-1 doubles the memory that a source takes.
        output: { ...commonJs, keepNames: true, minify: { codegen: { asciiOnly: true } } },
      },
    },
  },
  preload: {
    build: {
      externalizeDeps: false,
      rolldownOptions: { input: { control: "src/preload/control.ts" }, output: commonJs },
    },
  },
  renderer: { plugins: [react()], build: { minify: true } },
});
