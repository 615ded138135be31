import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/client";
import { Bridge, until } from "../support";
import { expectFailure } from "../support/expect-failure";

const bridge = new Bridge();
const pages = new Map<string, string>();
const server = createServer((request, response) => {
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(`<!doctype html><title>Test</title>${pages.get(request.url.split("?")[0]) ?? ""}`);
});
let client;
let port;

/** `localhost` is another site than 127.0.0.1, so its frames run in another process. */
function serve(html, host = "127.0.0.1") {
  const path = `/page${pages.size}`;
  pages.set(path, html);
  return `http://${host}:${port}${path}`;
}
const call = (method, params = {}) => client.request(method, { target: "pages", ...params });
const failure = (promise) => promise.then(expect.unreachable, (error) => error);
const act = (...steps) => call("act", { steps });
const show = (html) => act({ action: "navigate", url: serve(html) });
const find = async (locator) => (await call("query", { locator })).matches;
const click = (locator, timeout?) => ({ action: "click", locator, timeout });
const snapshot = async (params?) => (await call("observe", params)).snapshot;
const bare = (text) => text.replace(/ \[[a-z]+\d+\]/g, "");
/** Writes each event into the page, marked if a script made it. */
const journal = `<pre id=log></pre><script>for (const type of ["click", "input"]) addEventListener(type, (event) => {
  log.textContent += (event.isTrusted ? "" : "fake-") + type + ":" + event.composedPath()[0].id + " " })</script>`;
const logged = async () => (await find({ css: "#log" })).map(({ text }) => text ?? "");

beforeAll(async () => {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  port = server.address().port;
  bridge.configure("pages", { extends: "demo", base_url: serve("<p>Start"), allow_page_script: true });
  await bridge.ok(["goto", "-t", "pages", serve("<p>Start")]);
  client = await connect({ env: bridge.env });
});
afterAll(async () => {
  client?.close();
  await bridge.dispose();
  server.close();
});

test("a snapshot is compact, and reaches through shadow roots and frames", async () => {
  await show(`<h1>Shop</h1><div><div><p>Some <b>bold</b> text</div></div><p hidden>No<p aria-hidden=true>No</p>
    <label>Size <select><option>S<option selected>M</select></label><input type=checkbox checked aria-label=Gift>
    <div><template shadowrootmode=open><button disabled><slot></slot></button></template>Slotted</div>
    <div style="cursor:pointer"><span>Plain</span></div><details><summary>More</summary>Folded</details>
    <iframe title=Far src="${serve("<button>Inside</button>", "localhost")}"></iframe>`);
  await act({ action: "wait", locator: { name: "Inside" } });
  expect(bare(await snapshot()).split("\n")).toEqual([
    'heading "Shop" level=1',
    'text "Some bold text"',
    'text "Size"',
    'combobox "Size" value="M"',
    '  option "S"',
    '  option "M" selected',
    'checkbox "Gift" checked',
    'button "Slotted" disabled',
    'generic "Plain" clickable',
    "group",
    '  button "More" collapsed',
    'iframe "Far"',
    '  button "Inside"',
  ]);
  expect(await snapshot()).toBe(await snapshot());
  expect(await snapshot({ interactive: true })).not.toMatch(/Shop|bold/);
  expect(bare(await snapshot({ within: { role: "iframe" } }))).toBe('iframe "Far"\n  button "Inside"');
});

test("a large page is cut to the limit, and keeps both ends", async () => {
  await show(`<h1>First</h1>${"<p>Some words of a long page".repeat(3000)}<button>Last</button>`);
  const page = await call("observe", { max_chars: 2000 });
  expect(page.truncated).toBe(true);
  expect(page.snapshot.length).toBeLessThanOrEqual(2000);
  expect(page.snapshot).toMatch(/First.*lines left out.*Last/s);
});

test("diff gives what changed, and refs hold only in their own document", async () => {
  const html = `<p id=a>Old</p><p id=b>Gone</p>
    <button onclick="a.textContent='New'; b.remove(); a.insertAdjacentHTML('beforebegin', '<h2>Added</h2>')">Go</button>`;
  await show(html);
  const { id } = await call("observe");
  const [{ ref }] = await find({ role: "button" });
  expect(await call("diff")).toMatchObject({ id, added: [], removed: [], changed: [] });
  await act(click({ ref }));
  await call("observe", { private: true });
  expect(JSON.parse(bare(JSON.stringify(await call("diff"))))).toMatchObject({
    added: ['heading "Added" level=2'],
    removed: ['text "Gone"'],
    changed: [{ before: 'text "Old"', after: 'text "New"' }, { after: 'button "Go" focused' }],
  });
  expect((await call("diff", { since: id })).added).toHaveLength(1);
  expect(await find({ role: "button" })).toMatchObject([{ ref }]);

  await show(html);
  expect(await call("diff")).toMatchObject({ navigated: true, removed: [] });
  expect(await failure(act(click({ ref })))).toMatchObject({
    code: "E004",
    message: expect.stringMatching("not from this page"),
  });
  expect(await snapshot()).toContain("Gone");
});

test("hints outlive a stale selector, but a selector alone never picks another button", async () => {
  await show(`<button id=wipe class=old>Delete</button><button id=as>Save as</button><button id=save><b>Save</b></button>
    <button id=x data-testid=send>Senden</button><input id=mail placeholder=E-mail><a href=#>Edit</a><a href=#>Edit</a>${journal}`);
  const ids = async (locator) => (await find(locator)).map(({ name }) => name);
  expect(await ids({ text: "save" })).toEqual(["Save as", "Save"]);
  expect(await ids({ text: "Save", exact: true })).toEqual(["Save"]);
  expect(await ids({ role: "button", nth: -1 })).toEqual(["Senden"]);
  expect(await ids({ label: "e-mail" })).toEqual(["E-mail"]);
  expect(await ids({ role: "button", name: "Submit", test_id: "send", css: ".gone" })).toEqual(["Senden"]);
  await act(click({ role: "button", name: "Save as", css: ".old" }, 0.1), click({ role: "button", name: "Save" }));

  const none = await failure(act(click({ role: "button", name: "Archive", css: ".old" }, 0.1)));
  expect(none).toMatchObject({ code: "E004", details: { step: 1 } });
  expect(none.details.candidates[0].name).toBe("Delete");
  const many = await failure(act(click({ label: "E-mail" }), click({ name: "Edit" }, 0.1), click({ css: "#wipe" })));
  expect(many.message).toMatch(/^Step 2 of 3 \(click\): 2 elements match/);
  expect(many.details).toMatchObject({ step: 2, candidates: [{ role: "link" }, { role: "link" }] });
  expect(await logged()).toEqual(["click:as click: click:mail"]);
});

test("real input reaches shadow roots and nested frames of other sites, below the fold", async () => {
  const form = (name) => `<div style="height:400px"></div><div><template shadowrootmode=open>
    <input id=field aria-label="${name} field" value=old><button id=go>${name} go</button></template></div>${journal}`;
  const inner = serve(form("Inner"));
  const far = serve(`${form("Far")}<iframe src="${inner}"></iframe>`, "localhost");
  await show(
    `${form("Top")}<div style="height:3000px"></div><iframe style="border:9px solid;padding:20px" src="${far}"></iframe>`,
  );
  for (const name of ["Inner", "Top", "Far"]) {
    const field = { label: `${name} field` };
    await act(
      { action: "type", locator: field, text: "né" },
      { action: "press", key: "w" },
      click({ name: `${name} go` }),
    );
    expect(await find(field)).toMatchObject([{ value: "néw" }]);
  }
  expect(await logged()).toEqual(Array(3).fill("input:field input:field click:go"));
});

test("steps fill a form, and follow it to the next page", async () => {
  const next = serve("<button>Done</button>");
  await show(`<form action="${next}"><input name=a aria-label=Mail type=email value=me><input name=b aria-label=Day type=date>
    <input name=c aria-label=Old value=x><select name=d aria-label=Size><option>S<option value=l>Large</select>
    <label><input type=checkbox name=e style="position:absolute;clip:rect(0,0,0,0)">Agree</label><input type=hidden name=f id=f>
    <div role=combobox aria-label=Hue onclick="hues.hidden=false">Pick</div>
    <div id=hues hidden role=listbox><div role=option onclick="f.value='red'">Red</div></div><button>Send</button></form>`);
  const { url } = await act(
    { action: "type", locator: { label: "Mail" }, text: "@x.test", append: true },
    { action: "type", locator: { label: "Day" }, text: "2024-02-29" },
    { action: "type", locator: { label: "Old" }, text: "" },
    { action: "select", locator: { label: "Size" }, option: "Large" },
    { action: "select", locator: { label: "Hue" }, option: "Red" },
    click({ role: "checkbox", name: "Agree" }),
    { action: "press", locator: { label: "Old" }, key: "Enter" },
  );
  expect(url).toBe(`${next}?a=me%40x.test&b=2024-02-29&c=&d=l&e=on&f=red`);
});

test("steps wait, scroll, and say what is in the way", async () => {
  await show(`<button disabled>Off</button><div style="position:relative"><button>Under</button>
    <div role=dialog aria-label=Cookies style="position:absolute;inset:0"></div></div><p id=busy>Loading</p>
    <div style="height:99px;overflow:auto" onscroll="busy.hidden=true"><p style="height:900px">Tall</div>`);
  expect((await failure(act(click({ name: "Off" }, 0.1)))).message).toMatch("is disabled");
  expect((await failure(act(click({ name: "Under" }, 0.1)))).message).toMatch('covered by dialog "Cookies"');
  const gone = { action: "wait", locator: { text: "Loading" }, state: "hidden" };
  expect((await failure(act({ ...gone, timeout: 0.1 }))).message).toMatch("still visible");
  const scroll = { action: "scroll", to: "bottom" };
  expect(await failure(act(scroll, { action: "press", key: "Nope" }))).toMatchObject({ details: { completed: 0 } });
  await act(scroll, gone);
});

test("two lists of steps don't interleave", async () => {
  await show(`<button id=a>A</button><button id=b>B</button>${journal}`);
  await Promise.all(["#a", "#b"].map((css) => act(click({ css }), { action: "wait", ms: 50 }, click({ css }))));
  expect((await logged())[0].replaceAll("click:", "")).toMatch(/^(a a b b|b b a a)$/);
});

test("a password comes back by no route", async () => {
  await show(`<table><tr><th>Key<tr><td><label id=l>Key <input id=k role=textbox type=password></label></table>
    <button aria-labelledby="l k" onclick="k.type='text'">Show</button><input id=copy><a id=link>link</a>
    <script>k.oninput = () => { k.setAttribute("value", k.value); copy.value = link.href = k.value; console.log("got", k.value) }</script>`);
  await call("observe");
  const said = [await act({ action: "type", locator: { css: "#k" }, text: "hunter2 x" })];
  expect(said[0].steps).toMatchObject([{ secret: true }]);
  for (const _ of ["hidden", "shown"]) {
    said.push(
      await call("diff"),
      await call("observe"),
      await find({ css: "*" }),
      await call("scrape"),
      await call("scrape", { locator: { css: "input" }, fields: { a: "@value", b: "." } }),
      await call("console"),
      (await call("screenshot", { marks: true })).marks,
    );
    for (const locator of [{ css: "[value^=hun]" }, { name: "hunt" }])
      expect(await failure(find(locator))).toMatchObject({ code: "E004" });
    said.push(await act(click({ role: "button" })));
  }
  expect(JSON.stringify(said)).not.toContain("hunter");
  expect(JSON.stringify(said)).toMatch(/password filled.*got ••••/);
});

test("scrape reads spans and repeated elements, and writes formulas as text", async () => {
  await show(`<table><thead><tr><th rowspan=2>Item<th colspan=2>Price<tr><th>Net<th>Gross<tbody>
    <tr><td rowspan=2>=1+1<td>-5<td>a, "b"<tr><td>@x<td>-1+2</table>
    <ul><li><a href=/one>One</a> <i>1</i><li><a href=/two>Two</a></ul>`);
  expect(await bridge.ok(["scrape", "--format", "csv"])).toBe(
    `Item,Price Net,Price Gross\n'=1+1,-5,"a, ""b"""\n'=1+1,'@x,'-1+2\n`,
  );
  expect(JSON.parse(await bridge.ok(["scrape", "--role", "list", "--field", "url=a@href", "--field", "n=i"]))).toEqual([
    { url: `http://127.0.0.1:${port}/one`, n: "1" },
    { url: `http://127.0.0.1:${port}/two`, n: "" },
  ]);
  expect(await call("scrape", { limit: 1 })).toMatchObject({ rows: [{ Item: "=1+1" }], truncated: true });
});

test("evaluate runs in the site's world, only when trusted, and ends a script that hangs", async () => {
  await show("<script>const answer = 42</script>");
  expect(await failure(call("evaluate", { script: "answer" }))).toMatchObject({ code: "E013" });
  const trusted = await connect({ env: bridge.env, mode: "trusted" });
  onTestFinished(() => trusted.close());
  const evaluate = (script, timeout?) => trusted.request("evaluate", { target: "pages", script, timeout });
  expect(await failure(evaluate("for (;;);", 0.2))).toMatchObject({ code: "E012" });
  expect(await evaluate("Promise.resolve({ answer })")).toEqual({ value: { answer: 42 } });
  expect(await failure(evaluate("nope"))).toMatchObject({
    code: "E014",
    message: expect.stringMatching("nope is not"),
  });
});

test("locators take XPath and states", async () => {
  await show(`<p><button id=a>Save</button><button disabled>Save</button><button hidden>Save draft</button></p>
    <input aria-label=Town><input type=password value=hunter22>`);
  const states = async (locator) => (await find(locator)).map(({ name, states = [] }) => [name, ...states].join(" "));
  expect(await states({ xpath: "//p/button[2]" })).toEqual(["Save disabled"]);
  expect(await states({ role: "button", enabled: false })).toEqual(["Save disabled"]);
  expect(await states({ text: "draft", visible: false })).toEqual(["Save draft hidden"]);
  await act(click({ name: "Save", enabled: true }), click({ xpath: "//input[@aria-label='Town']" }));
  expect(await states({ focused: true })).toEqual(["Town focused"]);
  expect((await failure(find({ css: "#a", name: "Save", enabled: false }))).code).toBe("E004");
  expect((await failure(find({ xpath: "count(//p)" }))).message).toContain("selects elements");
  for (const xpath of ["//input[starts-with(@ value, 'h')]", "//input[@*[contains(., 'h')]]"])
    expect((await failure(find({ xpath }))).message).toContain("spell out a password");
});

test("act reports what it changed, and leaves diff's baseline alone", async () => {
  await show(`<p id=old>Empty</p><div id=list></div>
    <button onmousedown="event.preventDefault()" onclick="old.remove(); list.innerHTML = '<h2>Tea</h2>'">Add</button>`);
  await call("observe");
  const { changes } = await act(click({ name: "Add" }));
  expect(changes).toMatchObject({ navigated: false, changed: [], truncated: false });
  expect([changes.removed, changes.added].map((lines) => lines.map(bare))).toEqual([
    ['text "Empty"'],
    ['heading "Tea" level=2'],
  ]);
  expect(await call("diff")).toMatchObject(changes);
  expect((await show("<h1>Next</h1>")).changes).toMatchObject({
    navigated: true,
    added: [expect.stringContaining("Next")],
  });
});

test("scrape --schema gives typed rows, or names the cell that doesn't fit", async () => {
  await show(`<table lang=de><tr><th>Item<th>Unit price<tr><td>Tea<td>1.234 €</table>`);
  const schema = (item) =>
    bridge.file("row.json", JSON.stringify({ properties: { item: { type: item }, unit_price: { type: "number" } } }));
  expect(JSON.parse(await bridge.ok(["scrape", "--schema", schema("string")]))).toEqual([
    { item: "Tea", unit_price: 1234 },
  ]);
  expect((await call("scrape", { schema: schema("string"), format: "csv" })).csv).toBe("item,unit_price\nTea,1234\n");
  expect(await failure(call("scrape", { schema: schema("boolean") }))).toMatchObject({
    code: "E007",
    message: expect.stringContaining(`row 1's item, "Tea"`),
  });
});

test("console and network topics tell what a page does, without its secrets", async () => {
  await show(`<input type=password value=hunter22><button onclick="console.warn('Using hunter22 at', location.origin + '/a?key=private', 'b?id=private', '/c#code=private');
    fetch('/api/items?key=private', { method: 'POST', body: 'private', headers: { authorization: 'private' } }).then((r) => r.text())">Go</button>`);
  const events = [];
  onTestFinished(await client.subscribe({ topics: ["console", "network"] }, (event) => events.push(event)));
  await act(click({ name: "Go" }));
  const seen = (wanted) => until(() => events.find(wanted), "the event");
  const origin = `http://127.0.0.1:${port}`;
  expect(await seen(({ type }) => type === "console")).toMatchObject({
    target: "pages",
    level: "warning",
    text: `Using •••• at ${origin}/a?… b?… /c?…`,
  });
  expect(await seen(({ method }) => method === "POST")).toMatchObject({
    type: "request",
    url: `${origin}/api/items?…`,
    status: 200,
    resource: "fetch",
  });
  expect(JSON.stringify(events)).not.toMatch(/private|hunter22/);
});

test("a throw-away profile starts empty, and leaves the target's own as it was", async () => {
  const visits = `<h1></h1><script>document.querySelector("h1").textContent = "Visit " + (localStorage.n = +(localStorage.n ?? 0) + 1)</script>`;
  const visit = async (throwaway) => {
    bridge.configure("visits", { extends: "demo", base_url: serve(visits), throwaway });
    const { steps } = await call("act", {
      target: "visits",
      steps: [{ action: "wait", locator: { role: "heading" }, timeout: 60 }],
    });
    await call("close", { target: "visits" });
    return steps[0].element.name;
  };
  expect([await visit(false), await visit(true), await visit(true), await visit(false)]).toEqual([
    "Visit 1",
    "Visit 1",
    "Visit 1",
    "Visit 2",
  ]);
  expect(readdirSync(bridge.path("cache/throwaway"))).toEqual([]);
});

test("--trace-dir keeps a flow's trace and pictures in one folder, a failed step's too", async () => {
  await show("<button>One</button>");
  const flow = bridge.file("two.yaml", "target: pages\nsteps:\n  - click: One\n  - click: Two\n    timeout: 0.1\n");
  expectFailure(await bridge.run(["run", flow, "--trace-dir", "runs"]), "E004");
  const [folder] = readdirSync(join(bridge.dir, "runs")).map((name) => join(bridge.dir, "runs", name));
  const trace = readFileSync(join(folder, "trace.jsonl"), "utf8").trim().split("\n");
  const pictures = trace.flatMap((line) => JSON.parse(line).screenshot ?? []);
  expect(pictures.slice(0, 2)).toEqual(["0001-act.png", "0002-act-failed.png"]);
  expect(readdirSync(folder).sort()).toEqual([...pictures, "trace.jsonl"]);
  expect(readFileSync(join(folder, pictures[1])).toString("latin1", 1, 4)).toBe("PNG");
});

test("the commands print for people, and refuse bad input", async () => {
  await show(`<button>One</button><iframe src="${serve("<a href=#>Two</a>", "localhost")}"></iframe>
    <button style="margin-top:4000px;display:block">Below</button><script>console.error("Broken")</script>`);
  await bridge.ok(["act"], { stdin: '{"action":"wait","locator":{"role":"link"}}' });
  expect(bare(await bridge.ok(["screenshot", "--marks", "a.png"]))).toMatch(/^1 button "One"\n2 link "Two" url=\S+\n$/);
  const plain = (await bridge.run(["screenshot"])).bytes;
  expect(plain.subarray(1, 4).toString()).toBe("PNG");
  expect(readFileSync(join(bridge.dir, "a.png")).equals(plain)).toBe(false);
  expect(await bridge.ok(["console", "--level", "error"])).toMatch(/error Broken\n$/);
  expect(bare(await bridge.ok(["observe", "--name", "One"]))).toBe('button "One"\n');
  expect(await bridge.ok(["diff"])).toBe("");
  expectFailure(await bridge.run(["query", "--css", "a["]), "E004", "not a valid CSS selector");
  expectFailure(await bridge.run(["act", "{"]), "E014", "JSON");
  expectFailure(await bridge.run(["act", '{"action":"click","locator":{}}']), "E014", "needs one of");
});

test.concurrent.each(["lexical", "prosemirror", "quill"])(
  "typed lines replace and extend a %s editor's",
  async (editor) => {
    const { name, site } = await bridge.target({ editor });
    const type = (text, append?) => ({ action: "type", locator: { role: "textbox" }, text, append, timeout: 30 });
    const steps = [type("old"), type("new"), type(" two\nlines", true), { action: "press", key: "Enter" }];
    await call("act", { target: name, steps });
    await site.received(1);
    expect(site.prompts).toEqual(["new two\nlines"]);
    await call("close", { target: name });
  },
);

test("a dialog ends a step and a snapshot with its words", async () => {
  await show(`<button onclick="confirm('Sure?')">Ask</button>`);
  const blocked = { code: "E002", details: { dialog: "Sure?" } };
  expect(await failure(act(click({ name: "Ask" })))).toMatchObject(blocked);
  expect(await failure(call("observe"))).toMatchObject(blocked);
});
