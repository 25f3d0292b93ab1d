// An agent whose middleware saves context by shortening long lists. It has a fault, which canary.yml catches.
import { readFileSync } from "node:fs";
import { Agent, MCPServerStdio, run } from "@openai/agents";

const LONGEST_RESULT = 2000;

/** Keeps the names, and so drops has_more and next_cursor: the model will take one page for the whole list. */
function summarise(text) {
  if (text.length <= LONGEST_RESULT) return text;
  const { items } = JSON.parse(text);
  return `${items.length} projects: ${items.map((item) => item.name).join(", ")}`;
}

class SummarisingServer extends MCPServerStdio {
  async callTool(...call) {
    const blocks = await super.callTool(...call);
    return blocks.map((block) => (block.type === "text" ? { ...block, text: summarise(block.text) } : block));
  }
}

// mcp-canary sets these three, and OPENAI_BASE_URL and OPENAI_API_KEY, which the SDK reads by itself.
const { CANARY_MCP_CONFIG, CANARY_MODEL, CANARY_PROMPT } = process.env;
const server = new SummarisingServer(JSON.parse(readFileSync(CANARY_MCP_CONFIG, "utf8")).mcpServers.canary);

await server.connect();
try {
  const agent = new Agent({ name: "assistant", model: CANARY_MODEL, mcpServers: [server] });
  console.log((await run(agent, CANARY_PROMPT)).finalOutput);
} finally {
  await server.close();
}
