import type { ReactNode } from "react";

export function Setting({ title, text, children }: { title: string; text: string; children?: ReactNode }) {
  return (
    <div className="setting row">
      <div className="grow">
        <h3>{title}</h3>
        <p className="small muted">{text}</p>
      </div>
      {children}
    </div>
  );
}
