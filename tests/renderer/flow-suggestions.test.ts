import { expect, test } from "vitest";
import { flowVocabulary } from "../../src/main/jobs/library/vocabulary";
import { suggest } from "../../src/renderer/features/flows/editor/suggestions";

const known = { vocabulary: flowVocabulary(), targets: ["demo"], templates: ["review"], credentials: ["wiki"] };

test.for([
  ["target: demo\n", ["steps", "vars", "trigger"], ["target", "ask"]],
  ["target: ", ["demo"], []],
  ["trigger:\n  ", ["url", "element"], ["steps"]],
  ["steps:\n  - ", ["ask", "for_each"], ["timeout"]],
  ["steps:\n- ask: Hi\n  new: true\n  ", ["as", "template"], ["new", "element"]],
  ["steps:\n  - ask: Hi\n  - capture: ", ["code", "table"], []],
  ["steps:\n  - if: yes\n    steps:\n      - ask: Hi\n    ", ["else"], ["steps", "template"]],
  ["steps:\n  - click:\n      ", ["role", "name"], ["ask"]],
  ["steps:\n  - ask: |\n      Write ", [], ["as"]],
  [
    "vars:\n  topic:\nsteps:\n  - ask: Hi\n    as: draft\n  - ask: On {{",
    ["topic", "draft", "date"],
    ["credential:wiki"],
  ],
  ['steps:\n  - type: "{{cr', ["credential:wiki"], []],
])("after %j the editor suggests %j and not %j", ([before, wanted, unwanted]) => {
  const labels = suggest(before, "", known).options.map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(wanted));
  expect(labels.filter((label) => unwanted.includes(label))).toEqual([]);
});
