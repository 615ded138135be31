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
import { needsWindow, DryRunPlan } from "../outcomes";

/** Swallows a failure to connect, except to a suspended app, where a second attempt would only wait as long again. */
function unlessSuspended(error: unknown): undefined {
  if (hasReason(error, "not_responding")) throw error;
}

/**
 * The MCP server's connection to the app. It connects at the first call that needs to, and again if the app has quit
 * since.
 */
export class AppConnection {
  private app?: Promise<Client>;

  constructor(
    private readonly connectOptions: () => ConnectOptions,
    private readonly dryRun: boolean,
  ) {}

  async call<Name extends MethodName>(method: Name, params: Params<Name>, options?: CallOptions) {
    return this.request(await this.connected(), method, params, options);
  }

  /** As `call`, but while the app is closed a process with no window answers, unless the person has to be asked. */
  async callWithoutWindow<Name extends MethodName>(
    host: "archive" | "setup",
    method: Name,
    params: Params<Name>,
    options?: CallOptions,
  ): Promise<Result<Name>> {
    const running = await (this.app ?? this.keep(connect({ ...this.connectOptions(), start: false }))).catch(
      unlessSuspended,
    );
    if (running) return this.request(running, method, params, options);
    const client = await connect({ ...this.connectOptions(), start: host });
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
    const start = (error?: unknown) => unlessSuspended(error) ?? this.app ?? this.keep(connect(this.connectOptions()));
    // A connection in progress may have `start: false`, and so fail while the app is closed. The app is then started.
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
    if (isPlan(result)) throw new DryRunPlan(result);
    return result as Result<Name>;
  }
}
