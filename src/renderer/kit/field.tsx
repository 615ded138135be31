import { useId, type ReactNode } from "react";

interface ControlProps {
  id: string;
  className: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

interface FieldProps {
  label: string;
  hint?: string;
  problem?: string;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, problem, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: "input", "aria-invalid": Boolean(problem), "aria-describedby": `${id}-note` })}
      <p
        id={`${id}-note`}
        aria-live="polite"
        className={`small ${problem ? "problem" : "muted"}`}
        hidden={!(problem ?? hint)}
      >
        {problem ?? hint}
      </p>
    </div>
  );
}
