import type { LucideIcon } from "lucide-react";
import { useRef, type ComponentProps, type MouseEvent } from "react";
import { commandKeys, type CommandId } from "../../shared/window-commands";
import { kitText } from "./text";

export const onMac = navigator.userAgent.includes("Macintosh");

/** A shortcut as this system's keyboard and language write it. */
export const keysInWords = (keys: string) =>
  keys
    .replace(/(Mod|CmdOrCtrl)\+/, onMac ? "⌘" : "Ctrl+")
    .replace("Shift", kitText.shift)
    .replace("Space", kitText.space);
export const keysOf = (command: CommandId) => commandKeys[command] && keysInWords(commandKeys[command]);

type ButtonProps = ComponentProps<"button"> & { icon?: LucideIcon; look?: "primary" | "quiet" | "danger" };

export function Button({ icon: Icon, look, className = "", children, ...rest }: ButtonProps) {
  return (
    <button type="button" className={`button ${look ?? ""} ${className}`} {...rest}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string; shortcut?: CommandId };

// The tooltip is the system's, because one of ours would be hidden under a pane.
export function IconButton({ icon: Icon, label, shortcut, className = "", ...rest }: IconButtonProps) {
  const title = shortcut ? `${label} (${keysOf(shortcut)})` : label;
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={title} {...rest}>
      <Icon aria-hidden />
    </button>
  );
}

/** A handler that ignores the second click of a double click, by which time another button may be under the pointer. */
export const onFirstClick = (run: () => void) => (event: MouseEvent) => event.detail <= 1 && run();

/** Render `input` anywhere; `pick` opens the system's file picker. */
export function useFilePicker(onFiles: (files: File[]) => void, accept?: string) {
  const ref = useRef<HTMLInputElement>(null);
  const input = (
    <input
      ref={ref}
      type="file"
      accept={accept}
      hidden
      multiple
      onChange={({ currentTarget }) => {
        onFiles([...(currentTarget.files ?? [])]);
        currentTarget.value = "";
      }}
    />
  );
  return { input, pick: () => ref.current?.click() };
}
