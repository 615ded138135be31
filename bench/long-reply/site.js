// The tests' site sends the whole turn with every token, which would hide our own growth behind the page's.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "vite";

const piece = { characters: 40, ms: 10 };

const section = (n) =>
  [
    `## Step ${n}`,
    `The parser reads **record ${n}** and checks each field against the schema before it goes on. A field that fails is kept with its reason, so that \`report()\` can list all of them at the end.`,
    `- Read the header of part ${n}\n- Check the *length* of its body\n- Write the result`,
    `\`\`\`js\nconst part = read(${n});\nif (!part.ok) report(part);\n\`\`\``,
    `Nothing is written until part ${n} has passed, which keeps a failed run from leaving half a file behind. The next step relies on that.`,
  ].join("\n\n");

export function replyOfLength(length) {
  let text = section(1);
  for (let n = 2; text.length < length; n++) text += `\n\n${section(n)}`;
  return text;
}

/** Streams `site.reply` at a steady rate, as server-sent deltas. */
export async function startSite() {
  const lib = { entry: join(import.meta.dirname, "page.js"), formats: ["iife"], name: "page" };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, site.url);
    if (pathname === "/viewport")
      site.viewport ??= Object.fromEntries([...searchParams].map(([side, pixels]) => [side, Number(pixels)]));
    if (pathname === "/page.js")
      return response.writeHead(200, { "content-type": "text/javascript" }).end(output[0].code);
    if (pathname !== "/chat")
      return response.writeHead(200, { "content-type": "text/html" }).end(`<!doctype html><meta charset=utf-8>
        <div id=thread></div><textarea id=box></textarea><button id=go>Send</button>
        <button id=stop hidden>Stop</button><script src=/page.js></script>`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let at = 0; at < site.reply.length; at += piece.characters) {
      response.write(`data: ${JSON.stringify({ delta: site.reply.slice(at, at + piece.characters) })}\n\n`);
      await sleep(piece.ms);
    }
    response.end("data: [DONE]\n\n");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const site = {
    url: `http://127.0.0.1:${server.address().port}/`,
    selectors: {
      input_box: "#box",
      send_button: "#go",
      spinner: "#stop",
      stop_button: "#stop",
      done_marker: ".done",
      message_blocks: ".turn",
      user_blocks: ".user",
    },
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
