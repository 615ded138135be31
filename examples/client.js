// node examples/client.js [PROMPT]
import { connect } from "ai-cli-bridge/client";

// Starts the app if it isn't running.
const bridge = await connect({ name: "example", mode: "safe" });
try {
  const unsubscribe = await bridge.subscribe({ topics: ["panes"] }, (event) => {
    if (event.type === "pane") console.error(`${event.pane.name} is ${event.pane.state}`);
  });

  const [reply] = await bridge.call("ask", { targets: ["demo"], prompt: process.argv[2] ?? "hello" });
  if (reply.error) throw new Error(`${reply.error.code} ${reply.error.message}`);
  console.log(reply.text);
  await unsubscribe();

  const { title } = await bridge.call("history.show", { id: reply.conversation_id });
  console.error(`Archived as "${title}"`);
} finally {
  bridge.close();
}
