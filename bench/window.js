// How long a session takes to open in Compare, from the click in the sidebar to the frame that shows its latest reply.
import { _electron } from "@playwright/test";
import Database from "better-sqlite3";
import { Bridge, repoRoot, until } from "../tests/support/index.ts";
import { compare } from "./chat/compare.js";
import { flags } from "./processes/tree.js";

const lengths = { long: 500, short: 20 };
const reply = `${"A sentence with **some** words in it. ".repeat(30)}\n\n\`\`\`js\n${"total += list[n];\n".repeat(10)}\`\`\``;

/** Repeats each session's one real round until the session has its length. */
function lengthen(path) {
  const db = new Database(path);
  const copyJob = db.prepare(
    `INSERT INTO jobs (id, session, owner, job)
     SELECT :id, session, owner, json_set(job, '$.id', :id, '$.started_at', :time) FROM jobs WHERE pk = :first`,
  );
  const copyExchanges = db.prepare(
    `INSERT INTO job_exchanges (job, position, conversation, url, record, prompt, reply)
     SELECT :copy, position, conversation, url, record, :prompt, reply FROM job_exchanges WHERE job = :first`,
  );
  db.transaction(() => {
    for (const [name, length] of Object.entries(lengths)) {
      const first = db.prepare("SELECT pk FROM jobs WHERE session = ?").pluck().get(name);
      for (let round = 2; round <= length; round++) {
        const time = new Date(Date.now() + round * 1000).toISOString();
        const { lastInsertRowid: copy } = copyJob.run({ id: `${name}-${round}`, time, first });
        copyExchanges.run({ copy, first, prompt: `Round ${round} of ${name}` });
      }
    }
  })();
  db.close();
}

/** Runs in the window. */
async function timeOpening([name, lastPrompt]) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isShown = () => {
    const round = document.querySelector(".round:last-child");
    return round?.textContent.includes(lastPrompt) && round.querySelectorAll(".reply .code-block").length === 2;
  };
  const start = performance.now();
  document.querySelector(`.sessions [aria-label="${name}"]`).click();
  while (!isShown()) {
    if (performance.now() - start > 60_000) throw new Error(`Session ${name} did not open`);
    await frame();
  }
  await frame();
  return performance.now() - start;
}

export default async function openingSessions() {
  const bridge = new Bridge();
  try {
    for (const name of ["alpha", "beta"]) await bridge.target({ respond: () => [{ whole: reply }] }, {}, name);
    for (const name of Object.keys(lengths)) await bridge.ok(["ask", "--session", name, "-t", "alpha,beta", "Round 1"]);
    await bridge.quit();
    lengthen(bridge.path("data", "history.db"));
    bridge.file("home/data/window.json", JSON.stringify({ layout: { side: "none" } }));
    const app = await _electron.launch({
      executablePath: process.execPath,
      args: [repoRoot, ...flags],
      env: bridge.env,
    });
    const page = await until(() => app.windows().find((one) => one.url().startsWith("app:")), "the window");
    const button = (name) => page.getByRole("button", { name, exact: true });
    await button("long").waitFor();
    const side = (name) => async () => {
      const ms = await page.evaluate(timeOpening, [name, `Round ${lengths[name]} of ${name}`]);
      await button("Back to the panes").click();
      return ms;
    };
    const sides = { "500 rounds": side("long"), "20 rounds": side("short") };
    return [await compare("Opening a session of 500 rounds, against one of 20", 2, 9, sides)];
  } finally {
    await bridge.dispose();
  }
}
