import { Option, type Command } from "commander";
import type { Params } from "../../shared/methods";
import { repeated } from "../command";
import type { Run } from "../run";
import { blockTypes } from "./archive-output";

export type FilterOptions = Pick<Params<"history.list">, "role" | "type" | "since" | "until" | "starred"> & {
  tag?: string[];
};
export type MatchOptions = Pick<Params<"history.search">, "any" | "without">;

export const splitAtCommas = (values: readonly string[]) => values.flatMap((value) => value.split(","));

export const withFilters = (command: Command) =>
  command
    .addOption(new Option("--role <role>", "only turns by this speaker").choices(["user", "assistant"]))
    .addOption(new Option("--type <type>", "only turns with this type of block").choices(blockTypes))
    .option("--since <date>", "on or after this date, as 2026-03-31, march or 7d")
    .option("--until <date>", "on or before this date")
    .option("--tag <tag>", "only conversations with this tag; may be repeated", repeated)
    .option("--starred", "only starred conversations");

export const withMatching = (command: Command) =>
  command
    .option("--any", "go on with conversations that have only some of the words")
    .option("--without <word>", "leave out conversations with this word or phrase; may be repeated", repeated);

/** Only -t counts here. AI_CLI_BRIDGE_TARGET says where prompts go, and shouldn't hide history. */
export function filtersOf<Options extends FilterOptions>(run: Run, { tag, ...options }: Options) {
  const targets = splitAtCommas(run.options.everyTarget ?? []).filter((name) => name.trim());
  // An app that an earlier release started knows only `target`.
  return {
    ...options,
    tags: tag && splitAtCommas(tag),
    ...(targets.length > 1 ? { targets } : { target: targets[0] }),
  };
}
