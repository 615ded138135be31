import type { OpenTargets, OpenTargetsParts } from "../sessions/open-targets";
import type { KeptMirrors } from "../archive/mirror/kept-mirrors";
import type { Jobs } from "../jobs/jobs";
import type { Rounds } from "../jobs/rounds/rounds";
import type { Sessions } from "../sessions/sessions";
import type { PolicyContext } from "../policy/context";
import type { Vault } from "../vault/vault";
import type { Unattended } from "./unattended";

/** The running app's parts, as handlers need them. */
export interface Services extends OpenTargetsParts {
  targets: OpenTargets;
  jobs: Jobs;
  mirrors: KeptMirrors;
  rounds: Rounds;
  sessions: Sessions;
  vault: Vault;
  unattended: Unattended;
  window: () => { show(target?: string): void } & Required<Pick<PolicyContext, "approve">>;
  quit: () => void;
}
