import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "../../kit/buttons";
import { reportFailure } from "../../state/status-store";

export function CopyButton({ label, copy }: { label: string; copy: () => Promise<unknown> }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 1500) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  const onClick = () => reportFailure(copy().then(() => setCopied(true)));
  return <IconButton icon={copied ? Check : Copy} label={label} onClick={onClick} />;
}
