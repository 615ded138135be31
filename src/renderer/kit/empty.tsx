import { TriangleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../../shared/errors";
import { withWindowAdvice } from "./advice";
import { Button } from "./buttons";

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon aria-hidden />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Failed({ title, error, retry }: { title: string; error: unknown; retry: () => void }) {
  return (
    <Empty icon={TriangleAlert} title={title} text={withWindowAdvice(messageOf(error))}>
      <Button onClick={retry}>Retry</Button>
    </Empty>
  );
}
