import type { Conversation, StoredTurn } from "../../../shared/methods/archive";

export interface Step {
  turn: StoredTurn;
  /** Every version of this turn, oldest first. */
  versions: StoredTurn[];
}

/** One way through the tree of turns: the versions that were picked, else those last seen on the site, else the newest. */
export function threadOf({ turns, thread }: Conversation, picked: readonly string[]): Step[] {
  const children = new Map<string | null, StoredTurn[]>();
  for (const turn of turns) children.set(turn.parent_id, [...(children.get(turn.parent_id) ?? []), turn]);
  const rank = new Map([...thread, ...picked].map((id, position) => [id, position]));
  const rankOf = ({ id }: StoredTurn) => rank.get(id) ?? -1;
  const steps: Step[] = [];
  for (let versions = children.get(null); versions;) {
    const turn = versions.reduce((best, other) => (rankOf(other) >= rankOf(best) ? other : best));
    steps.push({ turn, versions });
    versions = children.get(turn.id);
  }
  return steps;
}

/** The ids of a turn and of all before it: the versions to pick so that it shows. */
export function pathTo({ turns }: Conversation, id: string | undefined): string[] {
  const parents = new Map(turns.map((turn) => [turn.id, turn.parent_id]));
  const path: string[] = [];
  for (let at: string | null | undefined = id; at; at = parents.get(at)) path.push(at);
  return path;
}
