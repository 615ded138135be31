// Builds ai-cli-bridge_VERSION_ARCH.deb, which needs neither Node nor a download.
import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onPath, root, SetupError, step } from "../setup/shell.js";
import { copyApp, manifest, setFuses } from "./contents.js";

const { name, productName, version, description } = manifest;
const architecture = { x64: "amd64", arm64: "arm64" }[process.arch];
const [runtime, app] = [`opt/${name}/electron`, `opt/${name}/app`];
// Debian 13 and Ubuntu 24.04 renamed some libraries.
const depends = [
  "libgtk-3-0t64 | libgtk-3-0",
  "libasound2t64 | libasound2",
  "libatspi2.0-0t64 | libatspi2.0-0",
  "libnss3",
  "libgbm1",
  "libudev1",
];

const launcher = `#!/bin/sh
ELECTRON_RUN_AS_NODE=1 exec /${runtime}/electron /${app}/${manifest.bin[name]} "$@"
`;

const desktopEntry = `[Desktop Entry]
Type=Application
Name=${productName}
Comment=${description}
Exec=${name}
Icon=${name}
Terminal=false
Categories=Network;Chat;
StartupWMClass=${name}
`;

const control = (kilobytes) => `Package: ${name}
Version: ${version}
Architecture: ${architecture}
Maintainer: The ${productName} authors
Installed-Size: ${kilobytes}
Depends: ${depends.join(", ")}
Recommends: fonts-dejavu-core, xdg-utils
Suggests: chromium
Section: net
Priority: optional
Description: AI chat sites in one window, with a CLI and an archive
 ${description}.
`;

async function stage(folder, electron) {
  const copy = (from, to) => cpSync(from, join(folder, to), { recursive: true, dereference: true });
  const write = (path, contents) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  };
  const completion = (shell) => execFileSync(process.execPath, [join(root, manifest.bin[name]), "completion", shell]);

  copy(electron, runtime);
  await setFuses(join(folder, runtime, "electron"));
  copyApp(join(folder, app), "linux", process.arch);

  write(`usr/bin/${name}`, launcher);
  write(`usr/share/applications/${name}.desktop`, desktopEntry);
  copy(join(root, "resources/icons/icon.png"), `usr/share/icons/hicolor/256x256/apps/${name}.png`);
  copy(join(root, "resources/icons/icon.svg"), `usr/share/icons/hicolor/scalable/apps/${name}.svg`);
  write(`usr/share/bash-completion/completions/${name}`, completion("bash"));
  write(`usr/share/zsh/vendor-completions/_${name}`, completion("zsh"));
  write(`usr/share/fish/vendor_completions.d/${name}.fish`, completion("fish"));
  copy(join(root, "docs"), `usr/share/doc/${name}`);
  copy(join(root, "LICENSE"), `usr/share/doc/${name}/copyright`);
  write("DEBIAN/control", control(parseInt(execFileSync("du", ["-sk", folder], { encoding: "utf8" }))));

  execFileSync("chmod", ["-R", "u+w,a+rX,go-w,a-s", folder]);
  chmodSync(join(folder, "usr/bin", name), 0o755);
  // Where user namespaces are restricted, as on Ubuntu 24.04, Chromium builds its sandbox with this helper.
  chmodSync(join(folder, runtime, "chrome-sandbox"), 0o4755);
}

/** Returns the path of the package. */
export async function makeDeb(dist, out) {
  if (!architecture || !onPath("dpkg-deb"))
    throw new SetupError("A .deb is built on Linux (x64 or arm64) with dpkg-deb. Elsewhere, use `npm pack`.");
  if (!existsSync(join(dist, "chrome-sandbox")))
    throw new SetupError(`${dist} has no chrome-sandbox. Use a whole Electron.`);

  const file = join(out, `${name}_${version}_${architecture}.deb`);
  const folder = mkdtempSync(join(tmpdir(), `${name}-deb-`));
  try {
    await stage(folder, dist);
    mkdirSync(dirname(file), { recursive: true });
    // The default level is several times slower.
    if (!step("dpkg-deb", ["--root-owner-group", "-Zxz", "-z1", "--build", folder, file]))
      throw new SetupError("dpkg-deb failed; its errors are above.");
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return file;
}
