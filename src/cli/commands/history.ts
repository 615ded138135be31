import { InvalidArgumentError, type Command } from "commander";
import { BridgeError } from "../../shared/errors";
import type { Params } from "../../shared/methods";
import { action, examples } from "../command";
import type { Run } from "../run";
import { table, terminalSafe } from "../terminal";
import {
  filtersOf,
  splitAtCommas,
  withFilters,
  withMatching,
  type FilterOptions,
  type MatchOptions,
} from "./archive-filters";
import { conversationLines, counted } from "./archive-output";

type ListOptions = FilterOptions & { limit: number; offset?: number };

const archive = { start: "archive" } as const;
const offeredPartialMatches = 10;

function count(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return Number(value);
}

const withPaging = (command: Command) =>
  withFilters(command)
    .option("--limit <n>", "how many conversations; 0 for all", count, 50)
    .option("--offset <n>", "how many to skip", count);

async function list(run: Run, options: ListOptions): Promise<void> {
  const { limit, ...filters } = filtersOf(run, options);
  const found = await run.call("history.list", { ...filters, limit }, archive);
  const narrowed = Object.values(filters).some(Boolean);
  if (found.length === 0)
    run.note(narrowed ? "No conversation matches." : 'No conversations. "import" and "sync" bring in earlier ones.');
  run.result(found, () => conversationLines(found));
}

async function search(run: Run, words: string[], options: ListOptions & MatchOptions): Promise<void> {
  const params = { ...filtersOf(run, options), query: words.join(" ") };
  const found = await run.call("history.search", params, archive);
  if (found.length > 0) return run.result(found, () => conversationLines(found));
  const limit = Math.min(options.limit || Infinity, offeredPartialMatches);
  const offers = !options.any && !options.offset && !run.json;
  const partial = offers ? await run.call("history.search", { ...params, any: true, limit }, archive) : [];
  // A script would take a partial match for a hit, so only a terminal gets them unasked.
  if (partial.length > 0 && process.stdout.isTTY)
    return run.print(
      `No conversation has all of these words. The best partial matches:\n\n${conversationLines(partial)}`,
    );
  run.note(`No conversation matches.${partial.length > 0 ? " --any finds those with some of the words." : ""}`);
  run.result(found);
}

async function latestId(run: Run): Promise<string> {
  const [latest] = await run.call("history.list", { ...filtersOf(run, {}), limit: 1 }, archive);
  if (latest) return latest.id;
  const where = run.options.target ? ` on ${run.options.everyTarget?.join(", ")}` : "";
  throw new BridgeError(
    "E014",
    `The archive has no conversation${where} yet. "import" and "sync" bring in earlier ones.`,
  );
}

async function show(run: Run, id: string | undefined, { last = false }: { last?: boolean }): Promise<void> {
  if (last === (id !== undefined)) throw new BridgeError("E014", "Give either a conversation's id or --last.");
  const conversation = await run.call("history.show", { id: id ?? (await latestId(run)) }, archive);
  const { conversationToMarkdown } = await import("../../shared/conversation/to-markdown");
  run.result(conversation, () => conversationToMarkdown(conversation));
}

async function mark(run: Run, params: Params<"history.mark">): Promise<void> {
  const marked = await run.call("history.mark", params, archive);
  run.result(marked, () => conversationLines(marked));
}

async function listTags(run: Run): Promise<void> {
  const tags = await run.call("history.tags", {}, archive);
  if (tags.length === 0) run.note('No tags. Add one with "history tag ID TAG".');
  run.result(tags, () => terminalSafe(table(tags.map(({ tag, conversations }) => [tag, String(conversations)]))));
}

async function remove(run: Run, ids: string[]): Promise<void> {
  const result = await run.call("history.delete", { ids }, archive);
  run.tick(`Deleted ${counted(result.deleted.length, "conversation")}`);
  run.result(result);
}

export function addHistoryCommands(program: Command): void {
  const history = program
    .command("history")
    .description("List, search, show, tag or delete archived conversations")
    .addHelpText("after", examples("ai-cli-bridge history search mutex"));
  const command = (name: string, description: string, ...uses: string[]) =>
    history
      .command(name)
      .description(description)
      .addHelpText("after", examples(...uses.map((use) => `ai-cli-bridge history ${name} ${use}`.trim())));

  withPaging(command("list", "List archived conversations, newest first", "-t claude --since 2026-03")).action(
    action(list),
  );

  const searches = [`'"borrow checker" mutex' --type code`, "migration --since march --until march --without django"];
  withMatching(withPaging(command("search", "Search the archive, best match first", ...searches)))
    .argument("<query...>", 'words, "quoted phrases" or prefix*')
    .action(action(search));

  command("show", "Print a conversation as Markdown, other versions of its turns last", "3fa9c1d2e4b7", "--last")
    .argument("[id]", "its id, the start of it, or the site's id")
    .option("--last", "the conversation that changed last; with -t, on that target")
    .action(action(show));

  for (const [name, description] of [
    ["tag", "Add tags to a conversation"],
    ["untag", "Take tags off a conversation"],
  ] as const) {
    command(name, description, "3fa9c1d2e4b7 rust work")
      .argument("<id>")
      .argument("<tag...>")
      .action(action((run, id: string, tags: string[]) => mark(run, { ids: [id], [name]: splitAtCommas(tags) })));
  }
  command("tags", "List the tags in use, each with its number of conversations", "").action(action(listTags));

  for (const [name, description] of [
    ["star", "Star conversations"],
    ["unstar", "Take the star off conversations"],
  ] as const) {
    command(name, description, "3fa9c1d2e4b7")
      .argument("<id...>")
      .action(action((run, ids: string[]) => mark(run, { ids, starred: name === "star" })));
  }

  command("delete", "Delete conversations from the archive for good, with files that nothing else uses", "3fa9c1d2e4b7")
    .argument("<id...>")
    .action(action(remove));
}
