// Search, import and export on 10,000 conversations and 200,000 turns, each against the plainest way to do the same.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { migrations } from "../src/main/archive/store/migrations";
import { word, writeExport } from "./archive/corpus.js";
import { withHost } from "./archive/host.js";

const conversations = 10_000;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function medianTime(work) {
  return median([await timed(work), await timed(work), await timed(work)]);
}

/** Parses the whole file and inserts each turn's text into the same tables, in one transaction. */
function bareImport(file, path) {
  const db = new Sqlite(path);
  db.exec(`PRAGMA journal_mode = WAL; ${migrations.join("")}; BEGIN`);
  const turn = db.prepare("INSERT INTO turns (loose, role, kinds, complete, text) VALUES (0, ?, 1, 1, ?)");
  const index = db.prepare("INSERT INTO turn_index (rowid, text) VALUES (?, ?)");
  for (const { mapping } of JSON.parse(readFileSync(file, "utf8"))) {
    for (const { message } of Object.values(mapping)) {
      const text = message?.content.parts[0];
      if (text) index.run(BigInt(turn.run(message.author.role, text).lastInsertRowid), text);
    }
  }
  db.exec("COMMIT").close();
}

async function importAndExport(folder, count) {
  const [file, home, out] = ["export.json", "home", "out"].map((name) => join(folder, `${count}-${name}`));
  writeExport(file, count);
  const run = (method, params) => withHost(home, (call) => timed(() => call(method, params)));
  const imported = await run("import", { files: [file] });
  return { file, home, out, import: imported, export: await run("export", { all: true, out }) };
}

/** The product's time is a whole call: ranking, 50 snippets and the trip through the host. */
async function searchRows(home) {
  const db = new Sqlite(join(home, "data", "history.db"), { readonly: true });
  const like = db.prepare("SELECT count(*) FROM turns WHERE text LIKE ?").pluck();
  const hits = db.prepare("SELECT count(*) FROM turn_index WHERE turn_index MATCH ?").pluck();
  const rare = [700, 1000, 1500, 2500, 4000, 7000, 12_000, 25_000, 45_000].map(word);
  const hard = ["the", "the of and", '"of the"', "of-the", "c++", "foo-bar", "don't", "cafe", "数据", '"', "¶"];
  hard.push("~", "?!?!", "🎉", "++");
  hard.push(word(100), `${word(3000)} ${word(4000)}`, `the ${word(9000)}`, "bac*");
  const { value } = await withHost(home, async (call) => {
    const measure = async (query) => ({
      query,
      ours: await medianTime(() => call("history.search", { query })),
      scan: await medianTime(() => like.get(`%${query.replace(/^"(.+)"$|\*$/, "$1")}%`)),
    });
    const results = { rare: [], hard: [] };
    for (const query of rare) if (hits.get(query) < conversations * 20 * 0.01) results.rare.push(await measure(query));
    for (const query of hard) results.hard.push(await measure(query));
    return results;
  });
  db.close();
  const detail = (list) => list.map(({ query, ours, scan }) => `${query} ${ms(ours)}/${ms(scan)}`).join(", ");
  return [
    {
      name: "LIKE scan / search, words in under 1% of turns (median)",
      value: median(value.rare.map(({ ours, scan }) => scan / ours)),
      limit: { min: 20 },
      detail: detail(value.rare),
    },
    {
      name: "search / LIKE scan, slowest query",
      value: Math.max(...[...value.rare, ...value.hard].map(({ ours, scan }) => ours / scan)),
      limit: { max: 1 },
      detail: detail(value.hard),
    },
  ];
}

async function gigabyteRow(folder) {
  const file = join(folder, "gigabyte.json");
  writeExport(file, 12_000, 10);
  const { peakMb } = await withHost(join(folder, "gigabyte"), (call) => call("import", { files: [file] }));
  const detail = `${Math.round(statSync(file).size / 1e6)} MB file, ${Math.round(peakMb)} MB at peak`;
  return { name: "peak memory of a 1 GB import / 500 MB", value: peakMb / 500, limit: { max: 1 }, detail };
}

export default async function () {
  const folder = mkdtempSync(join(tmpdir(), "bridge-bench-"));
  const ratio = (name, ours, base, max, show = ms) => ({
    name,
    value: ours / base,
    limit: { max },
    detail: `${show(ours)} against ${show(base)}`,
  });
  const mb = (value) => `${Math.round(value)} MB`;
  try {
    const tenth = await importAndExport(folder, conversations / 10);
    const whole = await importAndExport(folder, conversations);
    const copy = await timed(() => execFileSync("cp", ["-r", whole.out, join(folder, "copy")]));
    const bare = await timed(() => bareImport(whole.file, join(folder, "bare.db")));
    return [
      ...(await searchRows(whole.home)),
      ratio("import / bare loop", whole.import.value, bare, 1.5),
      ratio("Markdown export / cp -r", whole.export.value, copy, 3),
      ...["import", "export"].flatMap((job) => [
        ratio(`${job} time, whole / tenth`, whole[job].value, tenth[job].value, 15),
        ratio(`${job} peak memory, whole / tenth`, whole[job].peakMb, tenth[job].peakMb, 1.5, mb),
      ]),
      ...(process.env.BRIDGE_TEST_LONG ? [await gigabyteRow(folder)] : []),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
