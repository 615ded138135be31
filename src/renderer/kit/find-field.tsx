import { ChevronDown, ChevronUp, X } from "lucide-react";
import type { KeyboardEvent, Ref } from "react";
import { catalogue } from "../../shared/text/catalogue";
import { IconButton } from "./buttons";

// The French is model-translated.
const text = catalogue({
  en: {
    position: (match: number, matches: number) => `${match} of ${matches}`,
    none: "None",
    previous: "Previous match",
    next: "Next match",
    close: "Close find",
  },
  fr: {
    position: (match, matches) => `${match} sur ${matches}`,
    none: "Aucun",
    previous: "Résultat précédent",
    next: "Résultat suivant",
    close: "Fermer la recherche",
  },
});

interface FindFieldProps {
  ref: Ref<HTMLInputElement>;
  label: string;
  query: string;
  /** The current match counts from 1. */
  found: { match: number; matches: number };
  onQuery: (query: string) => void;
  onStep: (step: -1 | 1) => void;
  onClose: () => void;
}

export function FindField({ ref, label, query, found, onQuery, onStep, onClose }: FindFieldProps) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Enter") onStep(event.shiftKey ? -1 : 1);
    else onClose();
  };
  return (
    <div className="find-bar" role="search">
      <input
        ref={ref}
        className="input grow"
        aria-label={label}
        placeholder={label}
        value={query}
        onChange={(event) => onQuery(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <output className="small muted">
        {query && (found.matches ? text.position(found.match, found.matches) : text.none)}
      </output>
      <IconButton icon={ChevronUp} label={text.previous} onClick={() => onStep(-1)} />
      <IconButton icon={ChevronDown} label={text.next} onClick={() => onStep(1)} />
      <IconButton icon={X} label={text.close} onClick={onClose} />
    </div>
  );
}
