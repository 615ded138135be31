import type { Signals } from "../../shared/page-calls/chat";
import { redact } from "../vault/redaction";

/** What is known of the document that is in a pane now. */
interface PageDocument {
  signals: Signals;
  loadedAt: number;
  composerShownAt?: number;
  /** The network's error, if the document is the browser's error page. */
  unreachable?: string;
  /** The server marked its response as a human check. */
  challenge: boolean;
  /** The person is signing in or answering a check, so nothing is attached, and only the address is known. */
  unattended?: boolean;
  /** The message of a native `alert`, `confirm` or `prompt` that is open. */
  dialog?: string;
  /** Since when the page has had a provisional address, for which `signals` gives `base_url`. */
  provisionalSince?: number;
  /** The page script's exceptions since its last report. */
  faults: { count: number; latest?: unknown };
}

export const newDocument = (url: string): PageDocument => ({
  signals: {
    url: redact(url),
    title: "",
    navigation: "none",
    parsed: false,
    composer: "missing",
    login: false,
    humanCheck: false,
    temporary: false,
    spinner: false,
    errors: [],
    stops: 0,
    invalid: [],
  },
  loadedAt: Date.now(),
  challenge: false,
  faults: { count: 0 },
});
