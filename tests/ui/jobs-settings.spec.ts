import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { gate, type Site } from "../support";
import { useApp } from "./app";

let site: Site, club: Site;
const app = useApp(async ({ bridge }) => {
  site = (await bridge.target({}, { label: "Alpha" }, "alpha")).site;
  club = (await bridge.target({ signIn: "form" }, { label: "Club" }, "club")).site;
  bridge.file("home/data/window.json", JSON.stringify({ layout: { side: "none" } }));
});
const config = (name: string) => JSON.parse(readFileSync(app.bridge.path("config", `${name}.json`), "utf8"));
const job = (name: RegExp) => app.page.getByRole("listitem", { name });
const settings = (name: string | RegExp) => app.button(name, app.page.locator(".settings > nav")).click();
const field = (name: string) => app.page.getByLabel(name, { exact: true });
const mainWindow = () => app.electron.browserWindow(app.page);
const isVisible = async () => (await mainWindow()).evaluate((window) => window.isVisible());
const closeWindow = async () => (await mainWindow()).evaluate((window) => window.close());
const slowRow = gate();

test("an address and a name are checked before a site is saved", async () => {
  const gone = await app.bridge.site();
  await gone.close();
  await app.go("Add a site");
  await app.button("Any other site…").click();
  for (const [address, problem] of [
    ["not an address", /not a web address/],
    [gone.url, /Nothing answers at 127/],
  ]) {
    await field("Address").fill(address);
    await field("Address").press("Enter");
    await expect(field("Address")).toHaveAccessibleDescription(problem);
  }
  await app.inspect("add-address");
  await field("Name").fill(" alpha ");
  await app.button("Add anyway").click();
  await expect(field("Name")).toHaveAccessibleDescription(/called Alpha already/);
  await app.button("Cancel", app.dialog).click();
  expect(readdirSync(app.bridge.path("config")).sort()).toEqual(["alpha.json", "club.json"]);
});

test("unsaved settings ask before they are left, and before quitting", async () => {
  await app.go("Settings");
  await settings("Alpha");
  await field("Name").fill("Club");
  await settings("General");
  await app.inspect("unsaved");
  await app.button("Save", app.dialog).click();
  await expect(field("Name")).toHaveAccessibleDescription(/called Club already/);
  await closeWindow();
  await expect(app.dialog).toContainText("Quit without saving?");
  await app.button("Keep working").click();
  await app.go("Jobs");
  await app.button("Discard").click();
  await expect(app.page.getByText("No jobs yet")).toBeVisible();

  await app.go("Settings");
  await settings("Alpha");
  await field("Address").fill(`${new URL(site.url).host}/`);
  await settings("General");
  await app.button("Save", app.dialog).click();
  await expect(app.page.getByRole("heading", { name: "General" })).toBeVisible();
  expect(config("alpha")).toMatchObject({ label: "Alpha", base_url: `${site.url}/` });
});

test("an error says what happened, offers its remedy, and goes once it is mended", async () => {
  await app.go("Jobs");
  await app.button("Sync").click();
  await app.dialog.getByLabel("Site").selectOption("Club");
  await app.button("Sync", app.dialog).click();
  await expect(job(/Sync Club/)).toContainText("Club is signed out.");
  await expect(app.page.getByRole("contentinfo")).toContainText("Club is signed out.");
  await app.bridge.run(["ask", "--session", "minutes", "-t", "club", "Hello"]);
  await expect(job(/Ask Club/)).toContainText(/Session minutes.*Club is signed out.*Sign in$/);
  await app.button("Sign in", job(/Sync Club/)).click();
  await expect(app.state("Club")).toHaveText("Sign in");
  await club.person.signIn();
  await expect(app.state("Club")).toHaveText("Ready");
  await expect(app.page.getByRole("contentinfo")).not.toContainText("signed out");
  await app.go("Jobs");
  await expect(job(/Sync Club/)).toContainText("Club was signed out at the time.");
  await expect(job(/Sync Club/).getByRole("button")).toHaveText(["Resume"]);
  await expect(job(/Ask Club/).getByRole("button")).toHaveCount(0);
});

test("a site that is no preset gets a second account, and removing it leaves only its conversations", async () => {
  const addAccount = async () => {
    await app.go("Settings");
    await settings("Club");
    await app.button("Add…").click();
    await app.button("Add", app.dialog).click();
    await expect(app.state("Club work")).toHaveText("Sign in");
    const page = app.electron.windows().findLast((page) => page.url().startsWith(club.url));
    await page.locator("form[aria-label='Sign in'] button").click();
    await expect(app.state("Club work")).toHaveText("Ready");
  };
  await addAccount();
  await app.bridge.ok(["ask", "-t", "club-work", "Minutes of the meeting"]);
  club.reply({ refuse: "Something broke" });
  await app.bridge.run(["ask", "-t", "club-work", "Again"]);
  app.bridge.file("home/data/learned/club-work.json", "{}");
  const left = () => readdirSync(app.bridge.home, { recursive: true }).filter((path) => /club-work[^/]*$/.test(path));
  await expect.poll(() => left().join()).toMatch(/club-work\.png/);

  await app.go("Settings");
  await settings("Club work");
  await app.button("Remove…").click();
  await app.button("Remove", app.dialog).click();
  await expect(app.page.getByText("Removed Club work")).toBeVisible();
  expect(left()).toEqual(["data/removed/club-work.json"]);
  await app.go("Archive");
  await app.page.getByRole("combobox", { name: "Site" }).selectOption("Club work");
  await expect(app.page.locator(".conversation")).toContainText([/Club work/]);
  await addAccount();
});

test("with the tray, a job goes on after the window is closed, and the shortcut brings a quick ask", async () => {
  await app.go("Settings");
  await settings("General");
  await app.page.getByRole("switch", { name: "Keep running in the tray" }).click();
  await field("Quick ask").selectOption("Ctrl+Shift+Space");
  await expect(field("Quick ask")).toHaveValue("CmdOrCtrl+Shift+Space");
  await app.inspect("at-hand");
  site.seed("An earlier chat", ["Hello", "Hello there"]);
  await closeWindow();
  await expect.poll(isVisible).toBe(false);
  await app.bridge.ok(["sync", "-t", "alpha"]);
  await expect.poll(() => app.outside()).toContain("notification A job has finished");

  execFileSync("xdotool", ["key", "ctrl+shift+space"], { env: app.bridge.env });
  await expect(field("Your question")).toBeFocused();
  expect(await isVisible()).toBe(true);
  for (const box of await app.dialog.getByRole("checkbox").all()) await box.uncheck();
  await app.dialog.getByLabel("Alpha").check();
  await field("Your question").fill("What time is it?");
  await app.inspect("quick-ask");
  await field("Your question").press("Enter");
  await expect(app.page.getByText("You said: What time is it?")).toBeVisible();
});

test("a batch that a quit interrupted is resumed after a restart, and its failed row is retried", async () => {
  site.reply(["Half", { cut: "Network error" }], ["Second ", { until: slowRow.opened }, "reply"]);
  await app.go("Jobs");
  await app.button("Run a batch").click();
  await app.dialog.getByLabel("Prompts").setInputFiles(app.bridge.file("rows.txt", "one\ntwo\nthree\n"));
  await app.dialog.getByLabel("Alpha").check();
  await app.button(/and start/).click();
  await expect.poll(() => site.prompts).toContain("two");
  await app.quit();
  slowRow.open();
  await app.launch();

  await app.go("Jobs");
  const batch = job(/rows\.txt/);
  await expect(batch.locator(".badge")).toHaveText("Interrupted");
  await app.button("Resume", batch).click();
  await expect(batch).toContainText("2 complete, 1 partial", { timeout: 60_000 });
  await batch.getByText("Details").click();
  await expect(batch).toContainText(/Row 1, Alpha.*Alpha broke off its reply/);
  await app.inspect("jobs-details");
  await app.button("Retry failed rows").click();
  await app.button("Send again", app.dialog).click();
  await expect(batch).toContainText("3 complete");
  expect(site.prompts.slice(-4)).toEqual(["one", "two", "three", "one"]);
});

test("the tray, the shortcut, and the sign-in of a site that was added again have outlived the restart", async () => {
  await app.go(/^Club work/);
  await expect(app.state("Club work")).toHaveText("Ready");
  expect(await app.electron.evaluate(({ globalShortcut }) => globalShortcut.isRegistered("Ctrl+Shift+Space"))).toBe(
    true,
  );
  await app.go("Settings");
  await expect(app.page.getByRole("switch", { name: "Keep running in the tray" })).toBeChecked();
});

test("in French, jobs, errors, approvals and menus are French", async () => {
  const out = join(app.downloads, "export");
  await app.bridge.ok(["export", "--search", "Minutes", "--out", out]);
  const file = readdirSync(out, { recursive: true, encoding: "utf8" }).find((path) => path.endsWith(".md"));
  writeFileSync(join(out, file), "My notes");
  await app.bridge.ok(["export", "--search", "Minutes", "--out", out]);
  await app.quit();
  app.language = "fr";
  await app.launch();
  await expect(app.page.locator("html")).toHaveAttribute("lang", "fr");
  expect(await app.electron.evaluate(({ Menu }) => Menu.getApplicationMenu().items[0].label)).toBe("&Fichier");

  await app.page.keyboard.press("Control+3");
  await expect(job(/Synchronisation\s: Club/)).toContainText("Club était déconnecté à ce moment-là");
  await job(/Export vers/)
    .first()
    .getByText("Détails")
    .click();
  await expect(job(/Export vers/).first()).toContainText(`Non écrit${file}Vous avez modifié ce fichier`);
  await app.inspect("fr-jobs");

  const [{ id }] = await app.bridge.json(["history", "search", "Minutes"]);
  const deleting = app.bridge.start(["--mode", "safe", "rpc", "history.delete", JSON.stringify({ ids: [id] })]);
  await expect(app.dialog).toContainText(/Supprimer des conversations.*Minutes of the meeting \(Club work\)/);
  await app.inspect("fr-approval");
  await app.button("Refuser").click();
  expect((await deleting.done).stderr).toContain("E013");

  await app.page.keyboard.press("Control+,");
  await app.button("Lancer le diagnostic").click();
  await expect(app.page.getByRole("list", { name: "Vérifications" })).toContainText("Droits d’accès");
  await app.inspect("fr-settings");
  await settings("Alpha");
  await field("Attente maximale d’une réponse").fill("2");
  await app.button("Enregistrer").click();
  await expect(app.page.getByText("Indiquez un nombre entre 10 et 600.")).toBeVisible();
  await app.inspect("fr-site");
});
