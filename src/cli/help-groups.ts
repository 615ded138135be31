import type { Command } from "commander";

export const lastGroup = "Run the app:";

/** The headings of `--help` and their commands, the most used first. */
const groups: Record<string, string[]> = {
  "Ask and chat:": ["ask", "chat", "templates", "models", "wait", "stop", "sessions", "jobs"],
  "Search and keep conversations:": ["history", "export", "import", "sync", "mirror", "backup"],
  "Set up and mend a site:": ["targets", "open", "login", "add", "init", "doctor", "verify", "teach", "presets"],
  "Work in a pane:": ["new", "list", "extract", "send", "goto", "close"],
  "Automate:": ["batch", "run", "record", "draft", "schedule", "vault", "mcp", "serve", "rpc"],
  "Read and drive any page:": ["observe", "act", "query", "diff", "scrape", "screenshot", "console", "windows"],
  [lastGroup]: ["status", "quit", "completion"],
};

/** Orders the program's commands as the table does, and gives each its heading. */
export function groupCommands(program: Command): void {
  const order = Object.values(groups).flat();
  for (const [heading, names] of Object.entries(groups))
    for (const command of program.commands) if (names.includes(command.name())) command.helpGroup(heading);
  // Commander prints the headings in the order of this list, and has no setting for it.
  (program.commands as Command[]).sort((a, b) => order.indexOf(a.name()) - order.indexOf(b.name()));
}
