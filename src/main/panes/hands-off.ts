import type { Detachable, PageMove } from "./host";
import { paneTimings } from "./timings";

/** Which addresses are the person's own business. */
export interface HandsOffRule {
  /** A sign-in page or a human check. */
  isPersons(url: string): boolean;
  /** The chat site itself. A company's sign-in can pass through any other host. */
  isHome(url: string): boolean;
}

/** A page that nothing of ours is attached to. `loaded` is false while the browser is still on its way there. */
export interface UnattendedPage {
  url: string;
  loaded: boolean;
  challenge: boolean;
  status?: number;
}

/**
 * Detaches the debugger, and with it our script and emulation, while the person signs in or answers a human check.
 * It attaches again when the page is back on the site, or while a command works on that very page.
 */
export class HandsOff {
  private rule?: HandsOffRule;
  private url = "about:blank";
  private isDetached = false;
  /** From a sign-in address or a check, until the page is back on the site. */
  private away = false;
  private challenged = false;
  private commands = 0;
  private linger?: NodeJS.Timeout;

  constructor(
    private readonly host: Detachable,
    private readonly onUnattended: (page: UnattendedPage) => void,
  ) {
    host.moved.on((move) => this.follow(move));
  }

  get detached(): boolean {
    return this.isDetached;
  }

  get atCheck(): boolean {
    return this.challenged;
  }

  apply(rule: HandsOffRule): void {
    this.rule = rule;
  }

  /** The server has marked the document as a human check. Returns whether we have left it to the person. */
  meetCheck(url: string, status: number | undefined): boolean {
    this.url = url;
    this.challenged = this.away = true;
    this.review(status);
    return this.isDetached;
  }

  /** A command works on the page, whatever it is, until the returned function is called. */
  engage(): () => void {
    this.commands++;
    clearTimeout(this.linger);
    this.linger = undefined;
    this.attach();
    return () => {
      if (--this.commands > 0 || !this.away) return;
      this.linger = setTimeout(() => {
        this.linger = undefined;
        this.review();
      }, paneTimings.signInLinger).unref();
    };
  }

  /** The page has crashed or closed, so whatever shows next starts afresh. */
  reset(): void {
    clearTimeout(this.linger);
    this.linger = undefined;
    this.away = this.challenged = false;
    this.attach();
  }

  private get engaged(): boolean {
    return this.commands > 0 || this.linger !== undefined;
  }

  private follow({ stage, url, status }: PageMove): void {
    const { rule } = this;
    if (!rule) return;
    if (stage === "heading") {
      if (!this.isDetached && !this.engaged && rule.isPersons(url))
        this.detach({ url, loaded: false, challenge: false });
      return;
    }
    this.url = url;
    // A check that has been passed loads the same address again, this time with success.
    this.challenged &&= stage === "arrived" && (status ?? 400) >= 400;
    const onTheWay = (this.away || this.isDetached) && !rule.isHome(url);
    this.away = stage === "arrived" && (this.challenged || rule.isPersons(url) || onTheWay);
    if (!this.away) return this.reset();
    this.review(status);
  }

  private review(status?: number): void {
    if (this.away && !this.engaged) this.detach({ url: this.url, loaded: true, challenge: this.challenged, status });
  }

  private detach(page: UnattendedPage): void {
    const wasAttached = !this.isDetached;
    this.isDetached = true;
    this.onUnattended(page);
    if (wasAttached) this.host.detach();
  }

  private attach(): void {
    if (!this.isDetached) return;
    this.isDetached = false;
    this.host.attach();
  }
}
