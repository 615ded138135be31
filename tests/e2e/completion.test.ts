import { spawnSync } from "node:child_process";
import { afterAll, describe, expect, test } from "vitest";
import { Bridge, cliPath, plainNode } from "../support";

const bridge = new Bridge();
bridge.configure("dev-box", { extends: "demo" });
afterAll(() => bridge.dispose());

/** For each shell, a script that prints what it offers at the end of a line. */
const askers = {
  bash: (line) => `COMP_WORDS=(${line.replace(/ $/, " ''")}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1))
    source ./script; _ai_cli_bridge; printf '%s\\n' "\${COMPREPLY[@]}"`,
  // zsh completes only at a terminal, so this catches the words on their way to its completion system.
  zsh: (line) => `words=(${line.replace(/ $/, " ''")}); CURRENT=$#words; compdef() {}
    compadd() { shift; print -l -- \${(M)@:#$words[-1]*} }; _describe() { compadd -- \${offers%%:*} }
    source ./script; _ai_cli_bridge`,
  fish: (line) => `source ./script; complete -C '${line}'`,
};

for (const [shell, asker] of Object.entries(askers)) {
  describe.skipIf(spawnSync(shell, ["--version"]).error)(shell, () => {
    test("completes commands, flags, choices and targets", async () => {
      bridge.file("script", await bridge.ok(["completion", shell]));
      bridge.file("bin/ai-cli-bridge", `#!/bin/sh\nexec "${plainNode}" "${cliPath}" "$@"\n`);
      const offers = async (line) => {
        bridge.file("asker", asker(`ai-cli-bridge ${line}`));
        const { stdout, stderr } = await bridge.shell(`chmod +x bin/*; PATH=$PWD/bin:$PATH ${shell} asker`);
        expect(stderr).toBe("");
        return stdout.match(/^\S+/gm);
      };
      expect(await offers("his")).toEqual(["history"]);
      expect(await offers("-t ask history se")).toEqual(["search"]);
      expect(await offers("ask --str")).toEqual(["--stream"]);
      expect(await offers("open --host ")).toEqual(expect.arrayContaining(["embedded", "browser"]));
      expect(await offers("ask -t dev")).toEqual(["dev-box"]);
      expect(await offers("open dem")).toEqual(["demo"]);
    });
  });
}
