import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { constants, inflateSync } from "node:zlib";
import { beforeAll, expect, onTestFinished } from "vitest";
import { connect } from "../../src/client";
import { gate, until } from "../support";
import { pageServer } from "../support/page-server";
import { sharedApp } from "../support/shared-app";
import { inTerminal } from "../support/terminal";

const { bridge, test } = sharedApp();
const [serve, serveOther] = await Promise.all([pageServer(), pageServer()]);
const master = { AI_CLI_BRIDGE_VAULT_PASSWORD: "correct horse battery" };
const secret = "tr0ub4dor&3 zebra";

const received: string[] = [];
const noting = (request, response) => {
  received.push(decodeURIComponent(request.headers["x-typed"]));
  response.end();
};
const report = `<script>oninput = (e) => fetch("/typed/", { headers: { "x-typed": encodeURIComponent(e.target.value) } })</script>`;
for (const server of [serve, serveOther]) server("typed", noting);
const elsewhere = serveOther("frame", `<label>Framed <input type="password"></label>${report}`);
// A careless site: it repeats the password in its text, title and console, and forgets the field.
const form = serve(
  "form",
  `<form><label>Key <input></label><button>Sign in</button></form><p id="said" style="position: fixed; top: 0; left: 0; margin: 0"></p>
  <textarea aria-label="Message"></textarea><iframe src="${elsewhere}"></iframe>${report}
  <script>document.forms[0].onsubmit = ({ target }) => {
    const text = "Wrong key " + target[0].value;
    console.error((said.textContent = document.title = text));
    target.remove();
    return false;
  }</script>`,
);
bridge.configure("form", { extends: "demo", base_url: form, log_level: "trace" });

const typeInto = (label: string, name = "key") => [
  "act",
  "-t",
  "form",
  JSON.stringify({ action: "type_credential", name, locator: { label } }),
];

const flow = (steps: string) => bridge.file("flow.yaml", `target: form\nsteps:${steps}\n`);

/** No PNG filter changes the first pixel, which follows the first row's filter byte. */
function cornerColour(path: string) {
  const png = readFileSync(path);
  const start = png.indexOf("IDAT") + 4;
  const chunk = png.subarray(start, start + png.readUInt32BE(start - 8));
  return inflateSync(chunk, { finishFlush: constants.Z_SYNC_FLUSH }).toString("hex", 1, 4);
}

beforeAll(async () => {
  // With no display, which the vault's own commands don't need.
  const env = { ...master, DISPLAY: undefined };
  await bridge.ok(["vault", "init"], { env });
  await bridge.ok(["vault", "add", "key", "--origin", form, "--trace", "add.jsonl"], { env, stdin: `${secret}\r\n` });
});

test("a locked vault, or a wrong password, types nothing", async () => {
  const locked = await bridge.run(["run", flow('\n  - ask: Hello\n  - { type: "{{credential:key}}", element: Key }')]);
  expect(locked).toMatchObject({ code: 8, stdout: "", stderr: expect.stringContaining("line 4: The vault is locked") });
  const wrong = await bridge.run(typeInto("Key"), { env: { AI_CLI_BRIDGE_VAULT_PASSWORD: "wrong" } });
  expect(wrong).toMatchObject({ code: 8, stderr: expect.stringContaining("master password is wrong") });
  expect(received).toEqual([]);
});

test("a terminal asks for the master password and the secret, and shows neither", async () => {
  const terminal = inTerminal(bridge, ["vault", "add", "typed", "--origin", elsewhere]);
  await terminal.shows("Master password:");
  terminal.enter(master.AI_CLI_BRIDGE_VAULT_PASSWORD);
  await terminal.shows("Secret:");
  terminal.enter("zebra crossing");
  await terminal.shows("[exit 0]");
  expect(terminal.screen()).not.toMatch(/horse|zebra/);
  await bridge.ok(["vault", "delete", "typed"]);
  expect(await bridge.json(["vault", "list"])).toMatchObject([{ name: "key", origin: new URL(form).origin }]);
});

test("a secret goes neither into another origin's frame nor into the composer", async () => {
  const framed = await bridge.run(typeInto("Framed"));
  expect(framed).toMatchObject({ code: 8, stderr: expect.stringContaining(`page of ${new URL(elsewhere).origin}`) });
  expect(await bridge.run(typeInto("Message"))).toMatchObject({ code: 8, stderr: expect.stringContaining("prompt") });
  expect(received).toEqual([]);
});

test("a flow that would put a credential anywhere but a field, or names an unknown one, is refused", async () => {
  const misuses = `
  - ask: "Remember {{credential:key}}"
  - navigate: "/?key={{credential:key}}"
  - { type: "{{key}}", element: Key }`;
  const { code, stderr } = await bridge.run(["run", flow(misuses), "--var", "key={{credential:key}}"]);
  expect(code).toBe(2);
  expect(stderr).toMatch(/can't hold a credential.*line 3: a credential can only.*line 4: a credential can only/s);
  const unknown = await bridge.run(["run", flow('\n  - { type: "{{credential:kye}}", element: Key }')]);
  expect(unknown).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 3: The vault has no credential "kye"'),
  });
});

test("safe mode can't list the vault, and its use of a credential needs approval", async () => {
  const listing = await bridge.run(["--mode", "safe", "vault", "list"], { env: master });
  expect(listing).toMatchObject({ code: 8, stdout: "", stderr: expect.stringContaining("can't read or change") });
  const plan = await bridge.json(["--mode", "safe", "--dry-run", ...typeInto("Key")]);
  expect(plan.planned_actions[0]).toMatchObject({
    decision: "ask",
    reasons: expect.arrayContaining(['Type the credential "key" from the vault: form']),
  });
  const adding = await bridge.ok(["--dry-run", "vault", "add", "x", "--origin", form], { stdin: secret });
  expect(adding).not.toContain("zebra");
});

test("a secret that a reply repeats is blanked as it streams, for subscribers, in jobs and in the archive", async ({
  target,
}) => {
  const starred = "_quince*marmalade";
  await bridge.ok(["vault", "add", "starred", "--origin", form], { env: master, stdin: starred });
  await bridge.ok(typeInto("Key", "starred"), { env: master });
  const { name, site, open, start } = await target();
  await open();
  const client = await connect({ start: false, env: bridge.env });
  onTestFinished(() => client.close());
  const events: { type: string }[] = [];
  await client.subscribe({ target: name, topics: ["replies", "blocks"] }, (event) => events.push(event));
  const heard = (type: string, words: string) =>
    until(() => events.some((event) => event.type === type && JSON.stringify(event).includes(words)), words);

  const [midway, end] = [gate(), gate()];
  site.reply([
    String.raw`Your key is \_quince\*mar`,
    { until: midway.opened },
    "malade, so",
    { until: end.opened },
    " hide it.",
  ]);
  const asking = start(["ask", "--stream", "Which key?"]);
  await site.shows("quince*mar");
  await heard("reply_text", "Your key is");
  midway.open();
  await heard("reply_text", ", so");
  const [{ id: job }] = await bridge.json(["jobs"]);
  const soFar = await bridge.run(["wait", job, "--timeout", "1"]);
  expect(soFar.stdout).toContain("Your key is ••••, so");
  end.open();
  expect(await asking.done).toMatchObject({ code: 0, stdout: "Your key is ••••, so hide it.\n" });
  await Promise.all([heard("reply_ended", "••••"), heard("blocks", "hide it")]);
  expect(JSON.stringify(events)).not.toContain("marmalade");
  expect(JSON.stringify(events.filter(({ type }) => type === "reply_text"))).not.toContain("quince");
  const [{ id }] = await bridge.json(["history", "search", "hide"]);
  expect(await bridge.ok(["history", "show", id])).toContain("Your key is ••••, so hide it.");
  expect((await bridge.shell("grep -rla marmalade home/data home/logs")).stdout).toBe("");
});

test("a secret that a page repeats in a failing, traced run is in no output and no file", async () => {
  const steps = `
  - { type: "id-{{credential:key}}", element: { label: Key } }
  - screenshot: typed.png
  - click: Sign in
  - { capture: text, element: { css: "#said" }, as: said }
  - save: said.txt
  - print: "{{said}}"
  - expect: Welcome`;
  await bridge.ok(["vault", "lock"]);
  const reports = ["--junit", "run.xml", "--report", "run.html"];
  const run = await bridge.run(["run", flow(steps), "--trace", "run.jsonl", ...reports, "--json"], { env: master });
  for (const name of ["run.xml", "run.html"])
    expect(readFileSync(join(bridge.dir, name), "utf8")).toContain("It saw: Wrong key id-••••");
  expect(run).toMatchObject({ code: 7, stderr: expect.stringContaining("Wrong key id-••••") });
  // The page repeats the secret in its top left corner.
  const pictures = [join(bridge.dir, "typed.png"), JSON.parse(run.stdout).flows[0].screenshot];
  expect(pictures.map(cornerColour)).toEqual(["ffffff", "000000"]);
  await expect.poll(() => received).toContain(`id-${secret}`);
  const reads = [["observe"], ["console"], ["status"]].map((args) => bridge.ok([...args, "-t", "form", "--json"]));
  const [snapshot, ...others] = await Promise.all(reads);
  expect(snapshot).toContain("Wrong key id-••••");
  expect([run.stdout, run.stderr, snapshot, ...others].join()).not.toMatch(/zebra|tr0ub4dor/);

  await bridge.quit();
  const files = readdirSync(bridge.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  expect(paths).toEqual(expect.arrayContaining([join(bridge.dir, "run.jsonl"), bridge.path("logs", "audit.jsonl")]));
  const words = ["tr0ub4dor", "correct horse"].flatMap((word) => [Buffer.from(word), Buffer.from(word, "utf16le")]);
  expect(paths.filter((path) => words.some((word) => readFileSync(path).includes(word)))).toEqual([]);
});
