import type { Command } from "commander";
import type { Result } from "../../client";
import type { Job } from "../../shared/methods/jobs";
import { action, examples, wholeNumber } from "../command";
import { terminalSafe } from "../terminal";
import { counted } from "./archive-output";

const stored = { start: "archive" } as const;

export function addJobCommands(program: Command): void {
  program
    .command("jobs")
    .description("List the running and recent rounds, batches, flows, imports, exports and syncs")
    .option("--limit <n>", "how many; 0 lists all", wholeNumber, 20)
    .addHelpText("after", examples("ai-cli-bridge jobs"))
    .action(
      action(async (run, { limit }: { limit: number }) => {
        const jobs = await run.call("jobs.list", { limit }, stored);
        if (jobs.length === 0) run.note("There are no jobs yet.");
        run.result(jobs, () => jobs.map(jobLines).join("\n"));
      }),
    );

  const sessions = program
    .command("sessions")
    .description("List, show and delete the sessions that `ask --session` keeps")
    .addHelpText("after", examples("ai-cli-bridge sessions show review"));
  sessions
    .command("list", { isDefault: true })
    .description("List the sessions, the latest used first")
    .addHelpText("after", examples("ai-cli-bridge sessions list"))
    .action(
      action(async (run) => {
        const all = await run.call("sessions.list", {}, stored);
        if (all.length === 0) run.note("There are no sessions yet. Start one with `ask --session NAME -t TARGET`.");
        const width = Math.max(0, ...all.map(({ name }) => name.length));
        const line = ({ name, used_at, round_count, targets }: (typeof all)[number]) =>
          `${terminalSafe(name).padEnd(width)}  ${localTime(used_at)}  ${counted(round_count, "round")} on ${targets.join(", ")}`;
        run.result(all, () => all.map(line).join("\n"));
      }),
    );
  sessions
    .command("show")
    .description("Print a session's prompts and replies")
    .argument("<name>")
    .addHelpText("after", examples("ai-cli-bridge sessions show review --json"))
    .action(
      action(async (run, name: string) => {
        const session = await run.call("sessions.show", { name }, stored);
        run.result(session, () => sessionText(session));
      }),
    );
  sessions
    .command("delete")
    .description("Delete a session; its conversations stay on their sites and in the archive")
    .argument("<name>")
    .addHelpText("after", examples("ai-cli-bridge sessions delete review"))
    .action(
      action(async (run, name: string) => {
        const deleted = await run.call("sessions.delete", { name }, stored);
        run.tick(`Deleted session ${deleted.name}`);
        run.result(deleted);
      }),
    );
}

function localTime(iso: string): string {
  const time = new Date(iso);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

function jobLines({ id, started_at, state, title, session, prompt, summary, error }: Job): string {
  const about = [session ? `${title} in ${session}` : title, prompt === undefined ? summary : `"${prompt}"`];
  const line = `${id}  ${localTime(started_at)}  ${state.padEnd(9)}  ${about.filter(Boolean).join(": ")}`;
  return terminalSafe(error && state === "failed" ? `${line}\n    ${error.code} ${error.message}` : line);
}

export function sessionText({ name, rounds }: Result<"sessions.show">): string {
  const sections = rounds.flatMap(({ job_id, started_at, prompt, replies }) => [
    `## You, ${localTime(started_at)} (job ${job_id})`,
    prompt ?? "(not kept)",
    ...replies.flatMap(({ target, status, text, error }) => [
      `## ${target}${status === "complete" ? "" : ` (${status})`}`,
      text,
      error && `> ${error.code} ${error.message}`,
    ]),
  ]);
  return [`# ${name}`, ...sections].filter(Boolean).join("\n\n");
}
