import { X } from "lucide-react";
import { useLayoutEffect, useRef, useState, type FormEvent, type ReactNode } from "react";
import { Button, IconButton } from "./buttons";
import { useOverlay } from "./overlays";
import { problemOf } from "./problem";
import { kitText } from "./text";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** `palette` has no header; `question` can't be dismissed by a stray click. */
  kind?: "wide" | "palette" | "question";
  tools?: ReactNode;
  children: ReactNode;
}

/** The element with `data-first` gets the keyboard. */
export function Dialog({ title, onClose, kind, tools, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  useOverlay(true);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-first]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={`dialog ${kind ?? ""}`}
      aria-label={title}
      closedby={kind === "question" ? "closerequest" : "any"}
      onClose={onClose}
    >
      {kind !== "palette" && (
        <header className="row">
          <h2 className="grow clip">{title}</h2>
          {tools}
          <IconButton icon={X} label={kitText.close} onClick={onClose} />
        </header>
      )}
      {children}
    </dialog>
  );
}

interface FormDialogProps extends Pick<DialogProps, "title" | "onClose" | "children"> {
  action: string;
  danger?: boolean;
  /** The dialog closes when this resolves to anything but `false`, and shows the error when it rejects. */
  submit: () => Promise<unknown>;
}

export function FormDialog({ title, action, danger, submit, onClose, children }: FormDialogProps) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");
  const onSubmit = (event: FormEvent) => {
    event.preventDefault();
    event.stopPropagation();
    if (busy) return;
    setBusy(true);
    setProblem("");
    submit()
      .then((outcome) => outcome !== false && onClose())
      .catch((error: unknown) => setProblem(problemOf(error)))
      .finally(() => setBusy(false));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form className="dialog-body stack" onSubmit={onSubmit}>
        {children}
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <div className="dialog-actions">
          <Button onClick={onClose} data-first={danger}>
            {kitText.cancel}
          </Button>
          <Button type="submit" look={danger ? "danger" : "primary"} disabled={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
