import { expect, test } from "vitest";
import { featuresToDisable } from "../../../src/main/panes/chromium-features";

test.each([
  ["146.0.7680.166", ["RenderDocument"]],
  ["Google Chrome 99.0.4844.51 \n", ["RenderDocument"]],
  ["147.0.7727.57", []],
  ["Chromium 156.0.8078.159 built on Debian GNU/Linux 12 (bookworm)\n", []],
  ["wrapper 2.1\nGoogle Chrome for Testing 150.0.7871.4", []],
  ["", ["RenderDocument"]],
  ["Some Browser 200", ["RenderDocument"]],
])("for the version %j, the features to turn off are %j", (version, features) => {
  expect(featuresToDisable(version)).toEqual(features);
});
