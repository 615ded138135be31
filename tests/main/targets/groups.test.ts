import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Configs } from "../../../src/main/targets/configs";
import { expandTargets } from "../../../src/main/targets/groups";
import { homePaths } from "../../../src/node/paths";

test("`all` is the targets that have been set up or opened, and a target's name wins over a group's", () => {
  const home = mkdtempSync(join(tmpdir(), "bridge-groups-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const configs = new Configs(homePaths({ AI_CLI_BRIDGE_HOME: home }));
  configs.prepareHome();
  expect(() => expandTargets(configs, ["all"])).toThrow(/No target has been set up/);

  configs.save("work", { extends: "demo", groups: ["Coding", "home"] });
  configs.save("home", { extends: "demo", groups: "coding" });
  for (const opened of ["demo", "grok"]) mkdirSync(configs.profile(opened));
  expect(expandTargets(configs, ["all", "work"])).toEqual(["grok", "home", "work"]);
  expect(expandTargets(configs, ["coding"])).toEqual(["home", "work"]);
  expect(expandTargets(configs, ["home", "nonesuch"])).toEqual(["home", "nonesuch"]);
});
