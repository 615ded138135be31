import { Component, Suspense, type ReactNode } from "react";
import { Failed } from "./empty";
import { kitText } from "./text";

/** An error boundary and a Suspense boundary in one, for a part that is loaded on demand or may fail to render. */
export class Boundary extends Component<{ children: ReactNode; fallback?: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    const { error } = this.state;
    if (!error) return <Suspense fallback={this.props.fallback}>{this.props.children}</Suspense>;
    const retry = () => this.setState({ error: undefined });
    return this.props.fallback ?? <Failed title={kitText.notShown} error={error} retry={retry} />;
  }
}
