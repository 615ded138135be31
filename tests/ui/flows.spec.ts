import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { gate, type Target } from "../support";
import { useApp } from "./app";

let notes: Target;
const app = useApp(async ({ bridge }) => {
  notes = await bridge.target({}, { label: "Notes" }, "notes");
});
const editor = () => app.page.locator(".cm-content");
const steps = () => app.page.getByRole("list", { name: "Steps" }).getByRole("listitem");
const page = (name: string) => app.button(name, app.page.getByRole("navigation", { name: "Flows" })).click();
const saved = (name: string) => readFileSync(app.bridge.path("flows", `${name}.yaml`), "utf8");
const digest = `description: A line on each topic
target: notes
vars:
  tone:
steps:
  - for_each: [tides, comets]
    steps:
      - ask: Explain {{item}}, {{tone}}.
      - save: digest.md
        append: true
  - expect: Comets
`;

test("the editor completes steps, shows a problem at its line, and keeps a draft", async () => {
  await app.go("Flows");
  await expect(app.page.getByText("No flows yet")).toBeVisible();
  await app.inspect("flows-empty");
  await app.button("New flow").last().click();
  await app.dialog.getByLabel("Name").fill("Morning digest");
  await app.button("Create").click();

  await editor().fill("target: notes\nsteps:\n  - aks: Hi\n  ");
  await editor().press("Control+End");
  await editor().pressSequentially("- sc");
  await expect(app.page.getByRole("option")).toHaveText(["screenshot", "scroll"]);
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText(/Line 3.*no step called “aks”/);
  await expect(app.page.locator(".cm-lintRange-error").first()).toHaveText("- aks: Hi");
  await expect(app.button("Run")).toBeDisabled();
  await app.inspect("flows-editor");

  await editor().fill("target: nobody\nsteps:\n  - ask: Hi\n");
  await expect(app.page.getByRole("list", { name: "Problems" })).toContainText(/Line 1.*no site called “nobody”/);
  await editor().fill(digest);
  await app.go("Jobs");
  await app.go("Flows");
  await expect(editor()).toContainText("Explain {{item}}");
  app.bridge.file("home/flows/Morning digest.yaml", "# Written elsewhere\n");
  await editor().press("Control+s");
  await expect(app.dialog).toContainText("Another program has changed");
  expect(saved("Morning digest")).toBe("# Written elsewhere\n");
  await app.button("Replace").click();
  await expect.poll(() => saved("Morning digest")).toBe(digest);
});

test("Run asks for its variables, shows each step as it goes, and keeps the screenshots", async () => {
  const hold = gate();
  notes.site.reply("Tides follow the moon.", ["They are ", { until: hold.opened }, "ice and dust."]);
  await app.button("Run").click();
  await app.dialog.getByLabel("tone").fill("briefly");
  await app.button("Run", app.dialog).click();
  await expect(steps().nth(3).getByRole("img", { name: "Running" })).toBeVisible();
  await expect(steps().nth(1).getByRole("img", { name: "Passed" })).toBeVisible();
  await expect(app.button("Stop")).toBeVisible();
  hold.open();
  await expect(steps().last()).toContainText(/Expected the value to contain “Comets”.*They are ice and dust/);
  expect(notes.site.prompts).toEqual(["Explain tides, briefly.", "Explain comets, briefly."]);
  await app.inspect("flows-run");
  await app.button("Screenshot after line 11").click();
  expect(await app.dialog.getByRole("img").evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
  await app.button("Close").click();
});

test("a schedule is added, and its failure is notified", async () => {
  await page("Schedules");
  await app.button("New schedule").click();
  await app.dialog.getByLabel("tone").fill("simply");
  await app.dialog.getByLabel("Repeat").selectOption("Custom");
  await app.dialog.getByLabel("Cron expression").fill("0 9 29 2 *");
  await app.inspect("flows-new-schedule");
  await app.button("Add").click();
  await app.button("Run now").click();
  await expect(app.page.getByRole("listitem", { name: "Morning digest" })).toContainText(/Failed.*February.*“Comets”/);
  expect(await app.outside()).toContain("notification The schedule “Morning digest” failed");
  await app.inspect("flows-schedules");
});

test("the vault is made, filled, locked and unlocked", async () => {
  await page("Vault");
  await app.button("Create the vault").click();
  for (const label of ["Master password", "Master password again"])
    await app.dialog.getByLabel(label, { exact: true }).fill("correct horse");
  await app.button("Create").click();
  await app.button("New credential").click();
  await app.dialog.getByLabel("Name").fill("wiki");
  await app.dialog.getByLabel("Site’s address").fill("wiki.example/sign-in");
  await app.dialog.getByLabel("Secret").fill("zebra crossing");
  await app.button("Save").click();
  await expect(app.page.getByRole("listitem", { name: "wiki" })).toContainText("https://wiki.example");
  await app.inspect("flows-vault");
  await app.button("Lock").click();
  await app.button("Unlock").click();
  await app.dialog.getByLabel("Master password").fill("wrong");
  await app.button("Unlock", app.dialog).click();
  await expect(app.dialog.getByRole("alert")).toHaveText("That is not the master password.");
  await app.button("Cancel").click();
});

test("a pane offers a flow, which runs by itself only after a yes, and only as it was then", async () => {
  const write = async (name: string, text: string, replaces?: string) =>
    (await app.bridge.json(["rpc", "flows.save", JSON.stringify({ name, text, replaces })])).version;
  const flow = (element: string, prompt: string) =>
    `trigger: { url: "${notes.site.url}", element: ${element} }\nsteps:\n  - ask: ${prompt}\n`;
  const before = notes.site.prompts.length;
  await write("Absent", flow("Nothing says this", "Never"));
  const version = await write("Recap", flow("{ role: textbox }", "Recap"));
  await app.go(/^Notes/);
  const offer = app.region("Notes").getByRole("status").filter({ hasText: "fits this page" });
  await expect(offer).toContainText("“Recap”");
  await app.inspect("flows-offer");
  expect(notes.site.prompts.slice(before)).toEqual([]);

  await app.button("Always run here…").click();
  await app.button("Allow").click();
  await expect
    .poll(async () => (await app.bridge.json(["rpc", "flows.runs", '{"name":"Recap"}']))[0]?.state)
    .toBe("passed");
  await expect(offer).toBeHidden();
  await write("Recap", flow("{ role: textbox }", "Edited"), version);
  await expect(offer).toBeVisible();
  expect((await app.bridge.json(["rpc", "flows.list"])).flatMap(({ allowed_at }) => allowed_at)).toEqual([]);
  expect(notes.site.prompts.slice(before)).toEqual(["Recap"]);
});

test("the view is in French", async () => {
  await app.quit();
  app.language = "fr";
  await app.launch();
  await app.page.keyboard.press("Control+4");
  await app.button("Morning digest").click();
  await expect(app.page.getByRole("list", { name: "Étapes" })).toContainText("Ligne 8");
  await app.inspect("flows-run-fr");
  await app.button("Planifications").click();
  await expect(app.page.getByRole("listitem", { name: "Morning digest" })).toContainText("février");
  await app.inspect("flows-schedules-fr");
  await app.button("Coffre").click();
  await expect(app.page.getByText("Le coffre est verrouillé")).toBeVisible();
  await app.inspect("flows-vault-fr");
});
