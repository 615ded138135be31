import type { ReactNode } from "react";

interface ChoicesProps {
  legend: string;
  names: string[];
  labelOf: (name: string) => string;
  chosen: string[];
  onChange: (chosen: string[]) => void;
  children?: ReactNode;
}

/** A row of checkboxes. */
export function Choices({ legend, names, labelOf, chosen, onChange, children }: ChoicesProps) {
  const toggle = (name: string) =>
    onChange(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  return (
    <fieldset className="choices">
      <legend>{legend}</legend>
      {names.map((name) => (
        <label key={name}>
          <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} /> {labelOf(name)}
        </label>
      ))}
      {children}
    </fieldset>
  );
}
