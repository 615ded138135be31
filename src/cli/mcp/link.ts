import {
  connect,
  isPlan,
  type CallOptions,
  type Client,
  type ConnectOptions,
  type MethodName,
  type Params,
  type Result,
} from "../../client";
import { hasReason } from "../../shared/errors";
import { needsWindow, Planned } from "../outcomes";

/** An app that is closed can be started or done without. One that doesn't answer would only be waited for twice. */
function unlessSuspended(error: unknown): undefined {
  if (hasReason(error, "not_responding")) throw error;
}

/** The server's way to the app. It connects at the first call that needs to, and again if the app has quit since. */
export class Link {
  private app?: Promise<Client>;

  constructor(
    private readonly greeting: () => ConnectOptions,
    private readonly dryRun: boolean,
  ) {}

  async call<Name extends MethodName>(method: Name, params: Params<Name>, options?: CallOptions) {
    return this.request(await this.connected(), method, params, options);
  }

  /** As `call`, but while the app is closed a process with no window answers, unless the person has to be asked. */
  async callQuietly<Name extends MethodName>(
    host: "archive" | "setup",
    method: Name,
    params: Params<Name>,
    options?: CallOptions,
  ): Promise<Result<Name>> {
    const running = await (this.app ?? this.keep(connect({ ...this.greeting(), start: false }))).catch(unlessSuspended);
    if (running) return this.request(running, method, params, options);
    const client = await connect({ ...this.greeting(), start: host });
    try {
      return await this.request(client, method, params, options);
    } catch (error) {
      if (!needsWindow(error)) throw error;
      const app = await this.connected().catch(() => Promise.reject(error));
      return await this.request(app, method, params, options);
    } finally {
      client.close();
    }
  }

  async close(): Promise<void> {
    (await this.app?.catch(() => undefined))?.close();
  }

  private connected(): Promise<Client> {
    const start = (error?: unknown) => unlessSuspended(error) ?? this.app ?? this.keep(connect(this.greeting()));
    // The attempt in progress may be one that starts nothing.
    return this.app?.catch(start) ?? start();
  }

  private keep(connecting: Promise<Client>): Promise<Client> {
    const forget = () => {
      if (this.app === connecting) this.app = undefined;
    };
    connecting.then((client) => client.closed.then(forget), forget);
    return (this.app = connecting);
  }

  private async request<Name extends MethodName>(
    client: Client,
    method: Name,
    params: Params<Name>,
    options?: CallOptions,
  ): Promise<Result<Name>> {
    const result = await client.request(method, params, { ...options, dryRun: this.dryRun });
    if (isPlan(result)) throw new Planned(result);
    return result as Result<Name>;
  }
}
