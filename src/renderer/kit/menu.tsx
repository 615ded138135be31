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
}

/** The child is the button that opens the menu. */
export function Menu({ groups, children }: { groups: MenuItem[][]; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  useOverlay(open);
  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={setOpen}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content className="menu" align="end" sideOffset={4} collisionPadding={8}>
          {groups.map((items, position) => (
            <DropdownMenu.Group key={position}>
              {position > 0 && items.length > 0 && <DropdownMenu.Separator />}
              {items.map(({ label, run, shortcut, disabled }, index) => (
                <DropdownMenu.Item key={index} className="row" disabled={disabled} onSelect={run}>
                  <span className="grow">{label}</span>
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
