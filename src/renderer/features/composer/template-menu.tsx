import { useEffect, useId, useState, type KeyboardEvent } from "react";
import type { TemplateInfo } from "../../../shared/methods/templates";
import type { Draft } from "../../../shared/window-chat";
import { problemOf } from "../../kit/problem";
import { call } from "../../state/bridge";
import { editDraft } from "../../state/draft-store";
import { useQuery } from "../../state/use-query";
import { text as labels } from "./text";

function choose(template: TemplateInfo): void {
  if (!template.error) editDraft({ text: "", template, params: {} });
}

/** Those whose name begins with the words come before those that only contain them. */
function matching(templates: TemplateInfo[], words: string): TemplateInfo[] {
  const at = ({ name }: TemplateInfo) => name.toLowerCase().indexOf(words.toLowerCase());
  return templates.filter((template) => at(template) >= 0).sort((a, b) => at(a) - at(b));
}

/** Offers the saved templates while the draft is `/` and part of a name. The focus stays in the composer. */
export function useTemplateMenu({ text, template }: Draft) {
  const id = useId();
  const slashed = !template && text.startsWith("/");
  // The list is read at each `/`, so that a template that was just edited is current.
  const { value = [], stale } = useQuery(String(slashed), async () => (slashed ? call("templates.list", {}) : []));
  const [cursor, setCursor] = useState({ text, index: 0, dismissed: false });
  if (cursor.text !== text) setCursor({ text, index: 0, dismissed: cursor.dismissed && slashed });
  const offered = slashed && !stale && !cursor.dismissed ? matching(value, text.slice(1)) : [];
  const active = offered[cursor.index];
  const activeId = active && `${id}-${cursor.index}`;
  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: "nearest" });
  }, [activeId]);

  function takesKey(event: KeyboardEvent): boolean {
    const step = { ArrowDown: 1, ArrowUp: offered.length - 1 }[event.key];
    const chooses = (event.key === "Enter" || event.key === "Tab") && !event.shiftKey;
    if (!active) {
      // Until the list has come, Enter can't tell a template's name from a prompt.
      const tooSoon = slashed && stale && chooses && event.key === "Enter";
      if (tooSoon) event.preventDefault();
      return tooSoon;
    }
    if (step !== undefined) setCursor({ ...cursor, index: (cursor.index + step) % offered.length });
    else if (event.key === "Escape") setCursor({ ...cursor, dismissed: true });
    else if (chooses) choose(active);
    else return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  }

  const menu = active && (
    <ul id={id} className="template-menu plain-list" role="listbox" aria-label={labels.templates} tabIndex={0}>
      {offered.map((one, index) => (
        <li
          key={one.name}
          id={`${id}-${index}`}
          className="row"
          role="option"
          aria-selected={one === active}
          aria-disabled={Boolean(one.error)}
          title={one.error && problemOf(one.error)}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => choose(one)}
        >
          <strong>/{one.name}</strong>
          <span className={`clip ${one.error ? "problem" : "muted"}`}>
            {one.error ? problemOf(one.error) : one.description}
          </span>
        </li>
      ))}
    </ul>
  );
  const inputProps =
    active && ({ "aria-autocomplete": "list", "aria-controls": id, "aria-activedescendant": activeId } as const);
  return { menu, inputProps, takesKey };
}
