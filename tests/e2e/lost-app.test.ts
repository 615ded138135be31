import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../src/client";
import { cliPath, gate, plainNode, until } from "../support";
import { expectFailure } from "../support/expect-failure";
import { sharedApp } from "../support/shared-app";

const { bridge, test } = sharedApp();

test("no command hangs on a suspended app, or is carried out once it resumes", async ({ target }) => {
  const chat = await target();
  await chat.open();
  const pid = await bridge.pid();
  process.kill(pid, "SIGSTOP");
  const commands = [["status"], ["quit"], ["history", "list"], ["ask", "Too late"]];
  const results = await Promise.all(commands.map((args) => bridge.run(args))).finally(() =>
    process.kill(pid, "SIGCONT"),
  );

  for (const result of results) expectFailure(result, "E002", "suspended", `kill -CONT ${pid}`);
  expect(await chat.ok(["ask", "Awake"])).toBe("You said: Awake\n");
  expect([await bridge.pid(), chat.site.prompts]).toEqual([pid, ["Awake"]]);
});

test("when the app dies, every caller learns whether its prompt may have gone", async ({ target }) => {
  const respond = () => ["The first half. ", { until: gate().opened }];
  const [asked, sent] = [await target({ respond }), await target({ respond })];
  // An agent is told of a reply's length only now and then, so this one keeps growing.
  const viaMcp = await target({ tokenMs: 100, respond: () => ["The first half. ", "And more. ".repeat(2000)] });
  const uploading = await target({ uploads: { wait: gate().opened } });
  const unconfirmed = await target();
  // This site has the prompt but hasn't answered the request.
  unconfirmed.site.intercept = ({ url }) => url === "/api/chat";
  await sent.open();

  const agent = new Client({ name: "Test agent", version: "1" });
  await agent.connect(new StdioClientTransport({ command: plainNode, args: [cliPath, "mcp"], env: bridge.env }));
  onTestFinished(() => agent.close());
  const client = await connect({ env: bridge.env });
  const updates = [];
  let agentHas = 0;
  const onprogress = ({ message }) => (agentHas = Number(/(\d+) characters/.exec(message)?.[1] ?? agentHas));
  const calls = [
    asked.run(["ask", "One", "--json"]),
    sent.run(["send", "Two", "--json"]),
    uploading.run(["ask", "Three", "--json", "--attach", bridge.file("notes.txt", "Notes")]),
    client.call(
      "ask",
      { prompt: "Four", targets: [unconfirmed.name] },
      { onProgress: ({ type }) => updates.push(type) },
    ),
    agent.callTool({ name: "ask", arguments: { prompt: "Five", targets: [viaMcp.name] } }, { onprogress }),
  ];
  await Promise.all([asked, sent].map(({ site }) => site.shows("first half")));
  await until(() => agentHas >= "The first half.".length, "the MCP server to have the first half");
  await until(() => uploading.site.requests.includes("POST /api/upload"), "the upload to begin");
  await until(() => unconfirmed.site.requests.includes("POST /api/chat"), "the prompt to be posted");
  process.kill(await bridge.pid(), "SIGKILL");
  const [ask, send, unsent, typed, mcp] = await Promise.all(calls);

  for (const result of [ask, send]) expectFailure(result, "E012", "don't send it again");
  expect(JSON.parse(ask.stdout)).toMatchObject([{ target: asked.name, sent: true }]);
  expect(JSON.parse(send.stdout)).toMatchObject({ target: sent.name, sent: true });
  expectFailure(unsent, "E002", "Nothing was sent");
  expect(JSON.parse(unsent.stdout)).toMatchObject([{ status: "failed", sent: false }]);
  expect(uploading.site.prompts).toEqual([]);
  expect(updates).toContain("sending");
  expect(typed).toMatchObject([{ target: unconfirmed.name, status: "failed", sent: true }]);
  expect(mcp.structuredContent).toMatchObject({
    error: { code: "E012", retry: false },
    replies: [{ sent: true, status: "partial", text: expect.stringContaining("first half") }],
  });
});
