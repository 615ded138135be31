import { homePaths } from "../../../node/paths";
import { BridgeError } from "../../../shared/errors";
import { Configs } from "../../targets/configs";
import { expandTargets } from "../../targets/groups";
import { asText } from "../template";
import { itemsOf } from "./lists";

/** The targets that an `ask` step's `targets` mean. Each value is a list, or names and groups with commas between. */
export function targetsNamed(values: unknown[]): string[] {
  const names = values.flatMap(itemsOf).flatMap((item) => asText(item).split(","));
  const given = names.flatMap((name) => name.trim() || []);
  if (given.length === 0) throw new BridgeError("E014", '"targets" names none. Name at least one.');
  return expandTargets(new Configs(homePaths()), given);
}
