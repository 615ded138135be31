import { BridgeError, type Params, type Result } from "../client";
import { hasReason } from "../shared/errors";
import { pipedInput } from "./piped-input";
import { ReplyOutput, type ReplyOptions } from "./reply-output";
import type { Run } from "./run";
import { table, terminalSafe } from "./terminal";

type AskParams = Params<"ask">;

export interface AskOptions
  extends
    ReplyOptions,
    Pick<AskParams, "attach" | "typing" | "model" | "timeout" | "new" | "conversation" | "session" | "background">,
    Pick<AskParams, "template" | "schema" | "retries" | "judge" | "encoding" | "effort" | "temporary"> {
  stdin: boolean;
  detach?: boolean;
  file?: string[];
  tool?: string[];
  system?: string;
  param?: Record<string, string>;
}

export async function ask(run: Run, words: string[], options: AskOptions): Promise<void> {
  const { stdin, stream, code, lang, plain, out, detach, background, file, system, param, tool, ...round } = options;
  const { template, schema, encoding, attach, conversation, session, judge } = round;
  // The last line break ends the input; it isn't part of the prompt.
  const piped = stdin ? (await pipedInput(run)).replace(/\r?\n$/, "") : "";
  const prompt = [words.join(" "), piped].filter((part) => part.trim() !== "").join("\n\n");
  if (!prompt && !template && !file)
    throw new BridgeError("E014", "The prompt is empty. Give it as an argument, or pipe it in.");
  if (round.retries !== undefined && !schema && !template)
    throw new BridgeError("E014", "--retries asks again for JSON that doesn't fit, so it needs --schema.");
  const parts = { prompt, template, schema, encoding, attach, params: param, instructions: system };
  const message = { ...parts, ...(file && { files: file, cwd: process.cwd() }) };
  if (run.options.dryRun && file) return showPreview(run, await run.check("ask.preview", message));

  const params = { ...round, ...message, tools: tool, targets: run.targets };
  const awaits = schema ? "json" : judge ? "verdict" : undefined;
  const output = new ReplyOutput(run, { stream, code, lang, plain, out, awaits });
  const start = run.targets.length > 0 || conversation || session || template ? "app" : false;
  if (!start) await run.connection().catch((error: unknown) => noTarget(run, error));
  if (detach) {
    const started = await run.call("ask.detach", params, { start });
    return run.result(started, () => started.job_id);
  }
  await output.show(({ stream: shown, onProgress }) =>
    run.call("ask", { ...params, stream: stream || shown, background }, { start, onProgress }),
  );
}

async function noTarget(run: Run, error: unknown): Promise<never> {
  if (!hasReason(error, "app_not_running")) throw error;
  const names = (await run.call("targets", {}, { start: "setup" })).map(({ name }) => name);
  throw new BridgeError("E002", `No target is open. Choose one with -t: ${names.join(", ")}.`);
}

function showPreview(run: Run, preview: Result<"ask.preview">): void {
  const { files, skipped, prompt, tokens } = preview;
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  const rows = [
    ["Bytes", "Tokens", "File"],
    ...files.map((file) => [String(file.bytes), `~${file.tokens}`, terminalSafe(file.path)]),
    ...skipped.map(({ path, reason }) => ["", "", `${terminalSafe(path)} (skipped: ${reason})`]),
  ];
  const total = `${files.length} file${files.length === 1 ? "" : "s"}, ${bytes} bytes. The whole prompt has ${prompt.length} characters, about ${tokens} tokens.`;
  run.note("Dry run: nothing was sent.");
  run.result({ dry_run: true, ...preview }, () => `${table(rows)}\n\n${total}`);
}
