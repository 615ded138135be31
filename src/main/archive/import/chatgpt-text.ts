import type { Block } from "../../../shared/content";
import { fields, list, text, type Fields } from "./fields";
import { sourceBlock, textBlocks } from "./imported";

const citation = / ?(\ue200[^\ue200\ue201]*\ue201|【\d+(?::\d+)?†[^【】]*】)/g;

export function withCitations(body: string, metadata: Fields): string {
  if (!/[\ue200-\ue206【]/.test(body)) return body;
  const references = list(metadata.content_references).map(fields);
  const resolve = (token: string, at: number) => {
    const reference = references.find((each) => each.matched_text === token);
    if (text(reference?.alt)) return text(reference?.alt);
    if (token.startsWith("\ue200entity")) return /^[^[]*\["[^"]*",\s*"([^"]*)"/.exec(token)?.[1] ?? "";
    const older = list(metadata.citations)
      .map(fields)
      .find((each) => each.start_ix === at);
    const source = fields(list(reference?.items)[0] ?? reference ?? older?.metadata);
    const title = text(source.title).replace(/[[\]]/g, "") || "source";
    return /^https?:/.test(text(source.url)) ? `([${title}](${text(source.url)}))` : "";
  };
  return body
    .replace(citation, (whole, token: string, at: number) => {
      const resolved = resolve(token, at + whole.length - token.length);
      return resolved && whole.slice(0, -token.length) + resolved;
    })
    .replace(/[\ue200-\ue206]/g, "");
}

/** Takes `:::writing{…}` documents out of a reply. */
export function withWritings(body: string): Block[] {
  if (!body.includes(":::writing")) return textBlocks(body);
  const writings: Block[] = [];
  const rest = body.replace(/^:::writing(\{.*\})?[ \t]*\n([^]*?)\n:::[ \t]*$/gm, (_, about = "", content: string) => {
    writings.push(sourceBlock(/(?:title|subject)="([^"]*)"/.exec(about)?.[1] ?? "Document", content, "markdown"));
    return "";
  });
  return [...textBlocks(rest.trim()), ...writings];
}
