import { accessSync, chmodSync, constants, readFileSync, realpathSync, statSync } from "node:fs";
import iconv from "iconv-lite";
import { isMap, isNode, LineCounter, parseDocument, stringify, visit, type YAMLMap } from "yaml";
import { chooseEncoding } from "../../../../node/text-file";
import { writePrivateFile } from "../../../../node/write-file";
import type { Locator } from "../../../../shared/methods/observe";
import { hashOf } from "../../../archive/store/file-store";
import { inputError, readInput } from "../../input-file";
import { namesIn } from "../../template";
import { stepSchemas } from "../flow-schema";
import { asWritten, elementKeys } from "./elements";

/** Where a step's element is written in a flow's text. */
export interface WrittenElement {
  verb: string;
  /** As JSON. */
  hints: string;
  start: number;
  end: number;
}

/** A flow as the person saved it. A change keeps its comments, layout, line endings and encoding. */
export class FlowFile {
  readonly text: string;
  readonly digest: string;
  private readonly encoding: string;

  constructor(
    readonly path: string,
    encoding: string | undefined,
  ) {
    // This refuses what `run` would, in the same words.
    readInput(path, 1, { encoding });
    const bytes = readFileSync(path);
    this.encoding = chooseEncoding(bytes, encoding);
    this.text = iconv.decode(bytes, this.encoding, { stripBOM: false });
    this.digest = hashOf(bytes);
  }

  elementAt(line: number): WrittenElement {
    const refuse = (problem: string) => inputError(this.path, line, `${problem} Correct the step by hand.`);
    const lineCounter = new LineCounter();
    const document = parseDocument(this.text, { lineCounter, merge: true, logLevel: "silent" });
    const steps: YAMLMap[] = [];
    visit(document, {
      Map(key, node) {
        const isHere = typeof key === "number" && lineCounter.linePos(node.range?.[0] ?? 0).line === line;
        if (isHere && elementKeys(node.toJS(document))) steps.push(node);
      },
    });
    const [step, other] = steps;
    if (other) throw refuse("several steps with elements share this line.");
    const fields: unknown = step?.toJS(document);
    const node = step?.getIn(elementKeys(fields) ?? [], true);
    if (!isMap(step) || !isNode(node) || !node.range) throw refuse("no element is written in a step on this line.");
    const hints = JSON.stringify(node.toJS(document));
    if (namesIn(hints).length > 0) throw refuse("its element depends on a variable, which new hints would lose.");
    const [start, end] = node.range;
    const verb = Object.keys(stepSchemas).find((name) => step.has(name)) ?? "";
    return { verb, hints, start, end: start + this.text.slice(start, end).trimEnd().length };
  }

  /** The text with other hints for the element of the step on this line. */
  withHints(line: number, hints: Locator): string {
    const { start, end } = this.elementAt(line);
    const written = stringify(asWritten(hints), { collectionStyle: "flow", lineWidth: 0, blockQuote: false }).trim();
    return this.text.slice(0, start) + written + this.text.slice(end);
  }

  save(text: string): void {
    const bytes = iconv.encode(text, this.encoding);
    if (iconv.decode(bytes, this.encoding, { stripBOM: false }) !== text)
      throw inputError(this.path, undefined, `${this.encoding} can't hold the new hints. Save the flow as UTF-8.`);
    const path = realpathSync(this.path);
    accessSync(path, constants.W_OK);
    const { mode } = statSync(path);
    writePrivateFile(path, bytes);
    chmodSync(path, mode);
  }
}
