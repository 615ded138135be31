// The macOS app and the Windows folder. Neither is signed with a certificate.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packager } from "@electron/packager";
import { SetupError } from "../setup/shell.js";
import { copyApp, manifest, setFuses } from "./contents.js";

const { name, productName } = manifest;
const cli = manifest.bin[name];

/** For each system: what holds the fuses, and the command that runs the CLI on the bundle's own Electron. */
export const layouts = {
  darwin: {
    electron: `${productName}.app`,
    command: `${productName}.app/Contents/Resources/bin/${name}`,
    // People link the command into a folder on their PATH.
    script: `#!/bin/sh
contents=$(dirname "$(readlink -f "$0")")/../..
ELECTRON_RUN_AS_NODE=1 exec "$contents/MacOS/${productName}" "$contents/Resources/app/${cli}" "$@"
`,
  },
  win32: {
    electron: `${productName}.exe`,
    command: `bin/${name}.cmd`,
    script: [
      "@echo off",
      "setlocal",
      "set ELECTRON_RUN_AS_NODE=1",
      `"%~dp0..\\${productName}.exe" "%~dp0..\\resources\\app\\${cli.replaceAll("/", "\\")}" %*`,
      "",
    ].join("\r\n"),
  },
};

/** Returns the bundle's folder. The options go to @electron/packager, which fetches that version of Electron. */
export async function makeBundle(options, pack = packager) {
  const { platform, arch } = options;
  const layout = layouts[platform];
  if (!layout) throw new SetupError(`There is no package for ${platform}. Use \`npm pack\`.`);
  const dir = mkdtempSync(join(tmpdir(), `${name}-app-`));
  try {
    copyApp(dir, platform, arch);
    const [bundle] = await pack({
      ...options,
      dir,
      name: productName,
      win32metadata: { CompanyName: `The ${productName} authors` },
      // Workers and native code load from real files.
      asar: false,
      prune: false,
      overwrite: true,
      quiet: true,
    });
    const command = join(bundle, layout.command);
    mkdirSync(dirname(command), { recursive: true });
    writeFileSync(command, layout.script, { mode: 0o755 });
    // Apple silicon runs only signed code, and a flipped fuse breaks the signature, so this step comes last.
    await setFuses(join(bundle, layout.electron), { resetAdHocDarwinSignature: process.platform === "darwin" });
    return bundle;
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
