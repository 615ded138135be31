import { BridgeError, toBridgeError } from "../../shared/errors";
import { methods } from "../../shared/methods";
import type { Risk } from "../../shared/methods/method";
import type { Plan } from "../../shared/methods/protocol";
import { vaultMethods } from "../../shared/methods/vault";
import type { Mode } from "../../shared/modes";
import { describe, keyOf, seekApproval } from "./approval";
import { audit, type AuditEntry, type Decision } from "./audit-log";
import { connectionState, callerName, type ConnectedCaller } from "./connection";
import type { PolicyContext } from "./context";
import { isReadable } from "./readable-folders";
import { judge, panesOf, strayPanes, type Concern, type Intent } from "./rules";

/** Applies a connection's mode to one call: allows it, asks for approval or refuses it, and audits the decision. */
export class Guard {
  decision: Decision = "allow";
  private readonly allowed = new Set<string>();

  constructor(
    private readonly intent: Intent,
    private readonly caller: ConnectedCaller,
    private readonly context: PolicyContext,
  ) {}

  private get mode(): Mode {
    return connectionState(this.caller.connection).mode ?? "standard";
  }

  /** Resolves once the call may run, or throws E013. */
  async admit(): Promise<void> {
    await this.permit([]);
    if (this.decision === "allow" && methods[this.intent.method].effect === "act") this.record("allow");
  }

  async permit(further: Risk[]): Promise<void> {
    // While the person thinks, a pane can move or a link can change, so the call is judged again afterwards.
    for (;;) {
      const verdict = judge(this.intent, this.mode, this.context, further);
      if ("refusal" in verdict) {
        this.record("denied", { reason: "mode" });
        throw new BridgeError("E013", verdict.refusal, { reason: "mode" });
      }
      if (!(await this.clear(verdict.concerns))) return;
    }
  }

  /** Checks again before a read's result is returned, since the pane may have moved to another site meanwhile. */
  async release(): Promise<void> {
    if (this.mode === "safe" && methods[this.intent.method].effect === "read")
      await this.clear(strayPanes(this.intent, this.context));
  }

  plan(): Plan["planned_actions"][number] {
    const { method, params } = this.intent;
    const verdict = judge(this.intent, this.mode, this.context);
    const reasons =
      "refusal" in verdict
        ? [verdict.refusal]
        : verdict.concerns.filter((concern) => !this.grantOf(concern)).map(describe);
    this.record("dry_run");
    return {
      method,
      summary: methods[method].summary,
      params: method in vaultMethods ? { ...params, password: undefined, secret: undefined } : params,
      targets: panesOf(this.intent, this.context),
      decision: "refusal" in verdict ? "deny" : reasons.length > 0 ? "ask" : "allow",
      ...(reasons.length > 0 && { reasons }),
    };
  }

  /** Why a concern needs no question, if it doesn't. */
  private grantOf(concern: Concern): "earlier" | "allow_read" | undefined {
    const { granted, readable } = connectionState(this.caller.connection);
    if (concern.kind === "command") return undefined;
    if (concern.kind === "read_file" && isReadable(concern.where, readable, this.context.paths.home))
      return "allow_read";
    return granted.has(keyOf(concern)) ? "earlier" : undefined;
  }

  /** Gets approval for the concerns that this call has not had approved yet, and returns whether there were any. */
  private async clear(all: Concern[]): Promise<boolean> {
    const concerns = all.filter((concern) => !this.allowed.has(keyOf(concern)));
    if (concerns.length === 0) return false;
    const grants = concerns.map((concern) => this.grantOf(concern));
    const open = concerns.filter((_, index) => !grants[index]);
    try {
      const reason = open.length > 0 ? await seekApproval(this.intent, open, this.caller, this.context) : grants[0];
      this.record("approved", { reason, concerns });
    } catch (error) {
      const reason = toBridgeError(error).details?.reason;
      this.record("denied", { reason: typeof reason === "string" ? reason : "cancelled", concerns });
      throw error;
    }
    for (const concern of concerns) this.allowed.add(keyOf(concern));
    return true;
  }

  private record(decision: Decision, more?: Pick<AuditEntry, "reason" | "concerns">): void {
    this.decision = decision;
    audit(this.context.paths.logs, {
      who: callerName(this.caller.connection),
      mode: this.mode,
      method: this.intent.method,
      targets: panesOf(this.intent, this.context),
      decision,
      ...more,
    });
  }
}
