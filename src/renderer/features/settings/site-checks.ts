import { useState } from "react";
import { webAddressOf } from "../../../shared/web-address";
import { problemText } from "../../kit/problem-text";
import { windowCall } from "../../state/bridge";
import { usePanes } from "../../state/pane-store";
import { text } from "./text";

const isSame = (one: string, other: string) =>
  one.trim().localeCompare(other.trim(), undefined, { sensitivity: "accent" }) === 0;

/** Why a site can't have this name, if it can't. `target` is the site itself, once it exists. */
export function nameProblem(label: string, target?: string): string | undefined {
  if (!label.trim()) return text.nameEmpty;
  const other = usePanes.getState().targets.find((one) => one.name !== target && isSame(one.label, label));
  return other && text.nameTaken(other.label);
}

/** Derives a new target's name, as used with `-t`, from the label that the person typed. */
export function targetFor(label: string): string {
  const { targets, removed } = usePanes.getState();
  const letters = label
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^a-z0-9]+/g, "-");
  // A name has at most 32 characters, and may need a number.
  const stem = letters.slice(0, 28).replace(/^-|-$/g, "") || "site";
  // A removed site's conversations would pass to whichever site took its name.
  const isTaken = (name: string) =>
    targets.some((other) => other.name === name) ||
    Object.entries(removed).some(([old, was]) => old === name && !isSame(was, label));
  let free = stem;
  for (let number = 2; isTaken(free); number++) free = `${stem}-${number}`;
  return free;
}

/** Checks an address's form, and that a server answers there. One that is only unreachable passes when it is given again. */
export function useAddressCheck() {
  const [doubted, setDoubted] = useState<string>();
  return {
    isDoubted: (typed: string) => doubted !== undefined && doubted === webAddressOf(typed),
    async problemWith(typed: string): Promise<string | undefined> {
      const url = webAddressOf(typed);
      if (!url) return problemText.causes.bad_address();
      if (url === doubted || (await windowCall("isReachable", url))) return undefined;
      setDoubted(url);
      return text.unreachable(new URL(url).host);
    },
  };
}
