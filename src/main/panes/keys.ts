import type { Protocol } from "devtools-protocol";
import { BridgeError } from "../../shared/errors";

const modifierBits: Record<string, number> = { alt: 1, control: 2, ctrl: 2, meta: 4, shift: 8 };
const keyCodes: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Space: 32,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};

/** The events of one press of a key such as `Enter`, `a` or `Control+Shift+z`. */
export function keyEvents(combination: string): Protocol.Input.DispatchKeyEventRequest[] {
  const names = combination.split(/\+(?=.)/);
  const given = names.pop() ?? "";
  const named = Object.keys(keyCodes).find((name) => name.toLowerCase() === given.toLowerCase());
  if ((!named && [...given].length !== 1) || names.some((name) => !Object.hasOwn(modifierBits, name.toLowerCase()))) {
    throw new BridgeError(
      "E014",
      `"${combination}" is not a key. Use one character or one of ${Object.keys(keyCodes).join(", ")}, after any of Control+, Shift+, Alt+ and Meta+.`,
    );
  }
  const modifiers = names.reduce((bits, name) => bits | (modifierBits[name.toLowerCase()] ?? 0), 0);
  const key = named === "Space" ? " " : (named ?? given);
  const text = modifiers & ~8 ? undefined : key === "Enter" ? "\r" : [...key].length === 1 ? key : undefined;
  const plain = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : undefined;
  const code = named ?? (plain && `${/\d/.test(plain) ? "Digit" : "Key"}${plain}`);
  const common = { key, code, modifiers, windowsVirtualKeyCode: named ? keyCodes[named] : plain?.charCodeAt(0) };
  return [
    { type: text ? "keyDown" : "rawKeyDown", text, ...common },
    { type: "keyUp", ...common },
  ];
}
