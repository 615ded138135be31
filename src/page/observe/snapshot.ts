import type { SnapshotNode } from "../../shared/page-calls/observe";
import { publicRef } from "./document-refs";
import { drawnChildren, isFrame, isInline, isVisible, normalizeText } from "./rendered";
import { ElementReader, isControl, isEditor, roleOf } from "./semantics";

const limits = { nodes: 20_000, characters: 4_000_000, run: 20_000, options: 50 };
/** Roles that say nothing which the text inside doesn't. */
const transparentRoles = /^(generic|paragraph|rowgroup|document|legend|term|definition|separator)$/;
/** Roles whose name would only repeat the lines below them. */
const containers = /^(row|cell|gridcell|columnheader|rowheader|listitem)$/;

/** The page as lines in reading order. Plain wrappers are left out, and inline text is joined into runs. */
export function snapshotNodes(root: Element, interactive: boolean): { nodes: SnapshotNode[]; truncated: boolean } {
  const reader = new ElementReader();
  const nodes: SnapshotNode[] = [];
  const runs = new Map<Element, number>();
  let pending = "";
  let characters = 0;
  const full = () => nodes.length >= limits.nodes || characters >= limits.characters;

  function flush(owner: Element, depth: number): void {
    const keepsLines = pending.includes("\n") && getComputedStyle(owner).whiteSpaceCollapse !== "collapse";
    const text = reader.mask(keepsLines ? pending.trim() : normalizeText(pending));
    pending = "";
    if (!text || interactive) return;
    const run = runs.get(owner) ?? 0;
    runs.set(owner, run + 1);
    const name = text.length > limits.run ? `${text.slice(0, limits.run / 2)}…${text.slice(-limits.run / 2)}` : text;
    characters += name.length;
    nodes.push({ ref: publicRef(owner), role: "text", name, depth, run });
  }

  function hasLine(element: Element): boolean {
    if (!isVisible(element)) return false;
    if (isFrame(element) || isControl(element)) return true;
    return !interactive && (!transparentRoles.test(roleOf(element)) || element.hasAttribute("aria-label"));
  }

  function visitChildren(element: Element, owner: Element, depth: number): void {
    for (const child of drawnChildren(element)) {
      if (full()) return;
      if (child instanceof Text) pending += child.data;
      else if (!child.matches("[aria-hidden=true], [inert]")) visit(child, owner, depth);
    }
  }

  function visit(element: Element, owner: Element, depth: number): void {
    const listed = hasLine(element);
    if (!listed && isInline(element)) return visitChildren(element, owner, depth);
    flush(owner, depth);
    if (listed) return list(element, depth);
    visitChildren(element, element, depth);
    flush(element, depth);
  }

  function list(element: Element, depth: number): void {
    const nameless = containers.test(roleOf(element)) && !element.hasAttribute("aria-label");
    const node: SnapshotNode = { ...reader.describe(element, nameless ? "" : undefined), depth };
    const start = nodes.push(node);
    if (isEditor(element)) return;
    if (element instanceof HTMLSelectElement) {
      for (const option of [...element.options].slice(0, limits.options))
        nodes.push({ ...reader.describe(option, reader.mask(option.label)), depth: depth + 1 });
      return;
    }
    visitChildren(element, element, depth + 1);
    flush(element, depth + 1);
    if (nodes.length > start + 20) return;
    const inside = nodes.slice(start);
    if (inside.length === 0 || inside.some(({ role }) => role !== "text")) return;
    const text = inside.map(({ name }) => name).join(" ");
    if (text !== node.name && inside.length > 1) return;
    nodes.length = start;
    if (text !== node.name) node.text = text;
  }

  visit(root, root, 0);
  flush(root, 0);
  return { nodes, truncated: full() };
}
