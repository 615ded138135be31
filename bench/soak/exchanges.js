// Run by scripts/soak.js.
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "../../out/client/index.js";
import { Bridge } from "../../tests/support/index.ts";

const perConversation = 10;
// One collection moves a process by 20 MB, so the slope of a shorter run is reported but not judged.
const judgedFrom = 2000;
const sites = [
  { editor: "prosemirror" },
  { editor: "textarea", transport: "websocket" },
  { editor: "quill", transport: "xhr", messageIds: false },
];
const answer = (prompt) => `Answer to **${prompt}**\n\n\`\`\`js\nconsole.log("${prompt}");\n\`\`\``;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The slope of the least-squares line through `[x, y]` points. */
function slope(points) {
  const [meanX, meanY] = [0, 1].map((axis) => mean(points.map((point) => point[axis])));
  return mean(points.map(([x, y]) => (x - meanX) * (y - meanY))) / mean(points.map(([x]) => (x - meanX) ** 2));
}

function field(pid, file, name) {
  try {
    return Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/${file}`, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/** Megabytes that the app and all its processes have allocated. Unlike PSS, other programs don't move it. */
function memoryOf(app) {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = pids.map((pid) => field(pid, "status", "PPid"));
  const own = (pid) => field(pid, "status", "RssAnon") / 1024;
  const sum = (pid) => pids.filter((_, at) => parents[at] === pid).reduce((all, child) => all + sum(child), own(pid));
  return { all: sum(app), main: own(app) };
}

export default async function soak() {
  const count = Number(process.env.BRIDGE_SOAK_COUNT);
  const bridge = new Bridge();
  try {
    const targets = await Promise.all(sites.map((site) => bridge.target({ ...site, tokenMs: 0, respond: answer })));
    for (const target of targets) await target.open();
    const client = await connect({ env: bridge.env, start: false });
    const app = await bridge.pid();
    const [wrong, samples] = [[], []];
    let begun = 0;

    const work = async ({ name, site }) => {
      const sent = [];
      while (begun < count) {
        const prompt = `prompt ${++begun}`;
        if (begun % Math.ceil(count / 100) === 0) samples.push({ exchanges: begun, ...memoryOf(app) });
        if (begun % 100 === 0) console.log(`  ${begun} of ${count}, ${samples.at(-1)?.all.toFixed(0)} MB`);
        // A sidebar that grew without end would be the site's memory, not ours.
        site.conversations.splice(20);
        const params = { targets: [name], prompt, new: sent.length % perConversation === 0 };
        const [reply] = await client.call("ask", params);
        sent.push(prompt);
        if (reply.status !== "complete" || reply.text !== answer(prompt) || !reply.conversation_id)
          wrong.push(`${prompt}: ${reply.error?.message ?? reply.text}`);
      }
      if (site.prompts.join() !== sent.join()) wrong.push(`${name} did not get each prompt once, in order`);
    };
    await Promise.all(targets.map(work));
    client.close();

    // Heaps and caches grow to their working size first, which is no leak.
    const fitted = samples.filter(({ exchanges }) => exchanges > count / 2);
    const quarter = (index, part) =>
      mean(samples.slice((samples.length * index) / 4, (samples.length * (index + 1)) / 4).map((one) => one[part]));
    const growth = (name, part, max) => ({
      name: `${name}, MB per 1,000 exchanges over the second half`,
      value: 1000 * slope(fitted.map((sample) => [sample.exchanges, sample[part]])),
      limit: count >= judgedFrom ? { max } : {},
      detail: `${[0, 1, 2, 3].map((index) => quarter(index, part).toFixed(0)).join(", ")} MB, by quarter`,
    });
    return [
      { name: `Wrong of ${count}`, value: wrong.length, limit: { max: 0 }, detail: wrong.slice(0, 10).join("\n") },
      growth("Memory of all processes", "all", 40),
      growth("Memory of the main process", "main", 20),
    ];
  } finally {
    await bridge.dispose();
  }
}
