import { X } from "lucide-react";
import type { KeyboardEvent } from "react";
import type { TemplateInfo } from "../../../shared/methods/templates";
import type { Draft } from "../../../shared/window-chat";
import { IconButton } from "../../kit/buttons";
import { Field } from "../../kit/field";
import { editDraft } from "../../state/draft-store";
import { text as labels } from "./text";

/** Whether each of the template's variables has a value. Files can stand in for its input. */
export function isFilledIn({ template, params = {}, text, files }: Draft): boolean {
  const isGiven = (name: string) => (name === "input" ? text.trim() || files.length > 0 : params[name]?.trim());
  return (template?.variables ?? []).every((variable) => variable.default !== undefined || isGiven(variable.name));
}

interface TemplateValuesProps {
  template: TemplateInfo;
  params?: Record<string, string>;
  /** Gives the focus back to the prompt. */
  onDone: () => void;
}

/** The chosen template, with a field for each variable but its input, which is the composer's text. */
export function TemplateValues({ template, params = {}, onDone }: TemplateValuesProps) {
  const variables = template.variables.filter(({ name }) => name !== "input");
  const firstRequired = variables.find((variable) => variable.default === undefined);
  // An emptied field goes back to the default, which it shows as its placeholder.
  const set = (name: string, value: string) =>
    editDraft({ params: Object.fromEntries(Object.entries({ ...params, [name]: value }).filter(([, text]) => text)) });
  const remove = () => {
    editDraft({ template: undefined, params: undefined });
    onDone();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onDone();
  };
  return (
    <div className="template-values" role="group" aria-label={labels.template(template.name)}>
      <div className="row" title={template.body}>
        <strong>/{template.name}</strong>
        <span className="clip grow muted">{template.description}</span>
        <IconButton icon={X} label={labels.removeTemplate} onClick={remove} />
      </div>
      {variables.map((variable) => (
        <Field key={variable.name} label={variable.name}>
          {(control) => (
            <input
              {...control}
              autoFocus={variable === firstRequired}
              aria-required={variable.default === undefined}
              placeholder={variable.default ?? labels.required}
              value={params[variable.name] ?? ""}
              onChange={(event) => set(variable.name, event.target.value)}
              onKeyDown={onKeyDown}
            />
          )}
        </Field>
      ))}
    </div>
  );
}
