import { join } from "node:path";
import { startPageScript } from "../tests/page/page-script.ts";

const rounds = 15;
const paragraph = "<p>Some <b>words</b>, some <code>code</code> and <a href='#a'>a link</a>.</p>";
const exchange = `
  <div class="row"><div class="user-message"><p>A question</p><button>Edit</button></div></div>
  <div class="row"><div class="assistant-message"><div class="prose">${paragraph.repeat(10)}</div>
    <div><button>Copy</button><button>Retry</button></div></div></div>`;
const html = `
  <nav><input placeholder="Search">${"<a href='#c'>A conversation</a>".repeat(100)}</nav>
  <main><div>${exchange.repeat(200)}</div>
    <form><textarea style="width:600px" placeholder="Message"></textarea><button aria-label="Send">↑</button></form></main>`;

/** Runs in the page. Both sides start from a page that is already laid out. */
function measure(name) {
  const time = (work) => {
    const start = performance.now();
    if (!work()) throw new Error(`The search for ${name} found nothing`);
    return performance.now() - start;
  };
  const search = window.bridge.searches()[name];
  window.bridge.readEveryBox();
  return {
    boxes: time(window.bridge.readEveryBox),
    search: time(search),
    elements: document.querySelectorAll("*").length,
  };
}

export default async function meaning() {
  const script = await startPageScript(join(import.meta.dirname, "meaning/entry.ts"));
  try {
    const { page } = await script.open(html, {});
    const rows = [];
    for (const name of ["controls", "turns"]) {
      const samples = [];
      for (let round = 0; round < rounds; round++) samples.push(await page.evaluate(measure, name));
      const median = (key) => samples.map((sample) => sample[key]).sort((a, b) => a - b)[rounds >> 1];
      rows.push({
        name: `A fallback search for the ${name}, against reading every element's box`,
        value: median("search") / median("boxes"),
        limit: { max: 10 },
        detail: `${median("search").toFixed(1)} ms against ${median("boxes").toFixed(1)} ms on ${median("elements")} elements; medians of ${rounds}`,
      });
    }
    return rows;
  } finally {
    await script.close();
  }
}
