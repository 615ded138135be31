import { expect, test } from "vitest";
import { unmet } from "../../src/main/jobs/flows/expectations";
import { outlineOf } from "../../src/main/jobs/library/outline";
import { flowProblem, lineProblem } from "../../src/renderer/features/flows/flow-problem";
import { chooseLocale } from "../../src/shared/text/locale";

const plain = (words: string) => words.replaceAll("\u00a0", " ");

// The messages come from the real checker, so rewording one there fails a case here.
test.for([
  ["target: demo", "Un scénario a besoin de « steps: »"],
  ["steps:\n- for_each: [a]", "Cette étape a besoin de « steps: »"],
  ["steps:\n- aks: Hi", "Aucune étape ne s’appelle « aks »"],
  ["steps:\n- ask: Hi\n  colour: red", "Aucune option ne s’appelle « colour »"],
  ["steps:\n- ask: Hi\n  save: a.md", "Ce sont deux étapes"],
  ["steps:\n- type: Hi", "Il manque une valeur pour « element »"],
  ["steps:\n- open:", "Donnez une valeur à « open »"],
  ["steps:\n- ask: Hi\n  new: maybe", "La valeur de « new » est inutilisable. Détail, en anglais : "],
  ["steps:\n- ask: Explain {{topic}}", "Rien ne définit {{topic}}"],
  ["steps:\n- save: a.md", "Il n’y a pas encore de réponse"],
  ["steps:\n\t- ask: Hi", "Cette ligne est indentée par une tabulation"],
  ["steps:\n- ask: {{topic}}", "Un texte qui commence par {{"],
  ["steps:\n- ask: Fix issue #3", "Le texte à partir de #"],
  ["steps:\n- else: []", 'Cette ligne est inutilisable. Détail, en anglais : "else" is part of'],
])("the editor words the fault of %j in French", ([flow, start]) => {
  chooseLocale(["fr"]);
  const [{ message }] = outlineOf(flow, "flow.yaml", () => {}).problems;
  expect(plain(lineProblem(message)).slice(0, start.length)).toBe(start);
});

test.for([
  [{ contains: ["b"] }, "La valeur devait contenir « b »."],
  [{ not_contains: ["5"] }, "La valeur ne devait pas contenir « 5 »."],
  [{ equals: "6" }, "La valeur devait être « 6 »."],
  [{ matches: "^a" }, "La valeur devait correspondre à /^a/."],
  [{ min: 6 }, "La valeur devait être d’au moins 6."],
  [{ max: 4.5 }, "La valeur devait être d’au plus 4.5."],
])("a run that fails the check %j says so in French", ([expected, words]) => {
  chooseLocale(["fr"]);
  expect(plain(flowProblem(unmet("5", expected).toJSON()))).toBe(words);
});
