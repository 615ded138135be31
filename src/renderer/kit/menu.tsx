import { Check } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { CommandId } from "../../shared/window-commands";
import { keysOf } from "./buttons";
import { useOverlay } from "./overlays";

export interface MenuItem {
  label: string;
  run: () => void;
  shortcut?: CommandId;
  disabled?: boolean;
  /** Given for each item of a choice. */
  checked?: boolean;
}

interface MenuProps {
  groups: MenuItem[][];
  align?: "start" | "end";
  onOpen?: () => void;
  /** The button that opens the menu. */
  children: ReactNode;
}

export function Menu({ groups, align = "end", onOpen, children }: MenuProps) {
  const [open, setOpen] = useState(false);
  useOverlay(open);
  const onOpenChange = (now: boolean) => {
    setOpen(now);
    if (now) onOpen?.();
  };
  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align={align} sideOffset={4} collisionPadding={8}>
          {groups.map((items, position) => (
            <DropdownMenu.Group key={position}>
              {position > 0 && items.length > 0 && <DropdownMenu.Separator />}
              {items.map(({ label, run, shortcut, disabled, checked }, index) => (
                <DropdownMenu.Item
                  key={index}
                  className="row"
                  disabled={disabled}
                  onSelect={run}
                  {...(checked !== undefined && { role: "menuitemradio", "aria-checked": checked })}
                >
                  <span className="grow">{label}</span>
                  {checked && <Check aria-hidden />}
                  {shortcut && <kbd aria-hidden>{keysOf(shortcut)}</kbd>}
                </DropdownMenu.Item>
              ))}
            </DropdownMenu.Group>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
