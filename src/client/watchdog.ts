const pingAfterSeconds = 3;

interface WatchedConnection {
  /** Whether the app owes an answer and would be able to give one. */
  isWaiting: () => boolean;
  ping: () => void;
  giveUp: (seconds: number) => void;
}

/**
 * Tells a long call from an app that is suspended or frozen, by pinging the app whenever it has been silent for a
 * while. It counts timer ticks and not clock time, so that time which this process spends suspended is not blamed on
 * the app.
 */
export class Watchdog {
  /** Long enough for an overloaded machine, since giving up also cancels the calls in progress. */
  limitSeconds = 30;
  private silentSeconds = 0;
  private readonly timer = setInterval(() => this.tick(), 1000).unref();

  constructor(private readonly connection: WatchedConnection) {}

  /** Something has arrived from the app. */
  reset(): void {
    this.silentSeconds = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private tick(): void {
    if (!this.connection.isWaiting()) return this.reset();
    this.silentSeconds++;
    if (this.silentSeconds === pingAfterSeconds) this.connection.ping();
    if (this.silentSeconds >= this.limitSeconds) this.connection.giveUp(this.silentSeconds);
  }
}
