import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect } from "vitest";
import { cliPath, plainNode } from "./bridge";

/** An MCP client with a server of its own. `data` returns a result that must not be a failure. */
export async function startAgent({ env }, ...flags: string[]) {
  const client = new Client({ name: "Test agent", version: "1" });
  await client.connect(new StdioClientTransport({ command: plainNode, args: [cliPath, "mcp", ...flags], env }));
  // With the list in hand, the client checks each result against its tool's schema.
  const { tools } = await client.listTools();
  const call = (name: string, args = {}, options?) => client.callTool({ name, arguments: args }, options);
  const data = async (name: string, args?, options?) => {
    const result = await call(name, args, options);
    expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
    return result.structuredContent;
  };
  return { client, tools, call, data, close: () => client.close() };
}
