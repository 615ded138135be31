import { TriangleAlert, type LucideIcon } from "lucide-react";
import { Component, Suspense, type ReactNode } from "react";
import { messageOf } from "../../shared/errors";
import { inWindowTerms } from "./advice";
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
    <Empty icon={TriangleAlert} title={title} text={inWindowTerms(messageOf(error))}>
      <Button onClick={retry}>Retry</Button>
    </Empty>
  );
}

/** Holds a part that loads on demand, and keeps its faults from taking down the rest of the window. */
export class Guard extends Component<{ children: ReactNode; fallback?: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return <Suspense fallback={this.props.fallback}>{this.props.children}</Suspense>;
    const retry = () => this.setState({ error: undefined });
    return this.props.fallback ?? <Failed title="This could not be shown" error={error} retry={retry} />;
  }
}
