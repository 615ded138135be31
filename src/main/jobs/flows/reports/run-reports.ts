import { writePrivateFile } from "../../../../node/write-file";
import { BridgeError } from "../../../../shared/errors";
import type { ParsedParams } from "../../../../shared/methods";
import type { FlowResult, StepResult } from "../../../../shared/methods/flows";
import { flowLimits } from "../flow-limits";
import type { Script } from "../read-scripts";
import { htmlReport } from "./html";
import { junitReport } from "./junit";

/** The reports that a run was asked for. */
export class RunReports {
  private readonly began = new Date();
  private readonly pictures = new Map<StepResult, Buffer>();
  private pictureBytes = 0;

  constructor(
    private readonly paths: Pick<ParsedParams<"run">, "junit" | "report">,
    private readonly scripts: Script[],
  ) {
    // `run --junit a.yaml b.yaml` is an easy slip, and would write over a flow.
    const flow = [paths.junit, paths.report].find((path) => /\.(ya?ml|jsonl|ndjson)$/i.test(path ?? ""));
    if (flow) throw new BridgeError("E014", `${flow} is named like a flow. Give the report a .xml or .html file.`);
    if (paths.junit !== undefined && paths.junit === paths.report)
      throw new BridgeError("E014", "--junit and --report name the same file. Give each its own.");
  }

  addPicture(step: StepResult, png: Buffer): void {
    const isFull = this.pictureBytes > flowLimits.reportPictureBytes;
    if (!this.paths.report || (isFull && step.status !== "failed")) return;
    this.pictureBytes += png.length;
    this.pictures.set(step, png);
  }

  write(flows: FlowResult[]): void {
    const { junit, report } = this.paths;
    if (junit) writePrivateFile(junit, junitReport(flows, this.began));
    if (!report) return;
    const sources = new Map(this.scripts.map(({ file, sources }) => [file, sources?.()]));
    const html = htmlReport(flows, this.began, {
      sourceOf: ({ file }, { line }) => sources.get(file)?.get(line),
      pictureOf: (step) => this.pictures.get(step),
    });
    writePrivateFile(report, html);
  }
}
