import { readFileSync } from "node:fs";
import type { Protocol } from "devtools-protocol";
import { abortable } from "../../node/deadline";
import { builtPath } from "../../node/installation";
import { BridgeError, messageOf } from "../../shared/errors";
import { pageCalls, type PageCallName, type PageParams, type PageResult } from "../../shared/page-calls";
import { observeCalls } from "../../shared/page-calls/observe";
import { pressNoticeSource } from "../../shared/press-notice";
import { redact } from "../vault/redaction";
import type { CdpSession, HostedPage } from "./host";
import type { FrameScript } from "./pane";

/** The page went on, or an element left it, while it was being used. */
export class PageChanged extends BridgeError {
  constructor() {
    super("page_changed", "The page changed while it was being used. Retry once it has loaded.");
  }
}

const worldName = "ai-cli-bridge";
let source: string | undefined;

/** Readies our world in each document to come, ahead of the site's own scripts. */
export function prepareDocuments(session: CdpSession): Promise<unknown> {
  return session.send("Page.addScriptToEvaluateOnNewDocument", { source: pressNoticeSource, worldName });
}

/** The page script in an isolated world, which shares the site's DOM and nothing else. */
export class InjectedScript implements FrameScript {
  private constructor(
    private readonly page: HostedPage,
    readonly session: CdpSession,
    readonly frameId: string,
    /** The script's exports. Unlike a context id, this can't come to mean the site's own world after a navigation. */
    private readonly objectId: string,
    private readonly lost: AbortSignal,
  ) {}

  static async into(
    page: HostedPage,
    session: CdpSession,
    frameId: string,
    lost: AbortSignal,
  ): Promise<InjectedScript> {
    source ??= readFileSync(builtPath("page", "page.js"), "utf8");
    const world = await abortable(session.send("Page.createIsolatedWorld", { frameId, worldName }), lost);
    // A frame's world outlives one use, and must keep its refs. An element with the id would pose as the variable.
    const expression = `if (typeof bridge === "undefined" || bridge instanceof Node || !bridge.elementOf) { var bridge; ${source}\n} bridge`;
    const { result, exceptionDetails } = await abortable(
      session.send("Runtime.evaluate", { expression, contextId: world.executionContextId }),
      lost,
    );
    if (exceptionDetails || !result.objectId)
      throw new Error(`the page script did not start: ${exceptionDetails?.exception?.description}`);
    return new InjectedScript(page, session, frameId, result.objectId, lost);
  }

  async call<Name extends PageCallName>(
    name: Name,
    params: PageParams<Name>,
    signal: AbortSignal,
  ): Promise<PageResult<Name>> {
    const result = await this.invoke("call", [name, params], true, signal);
    const value = pageCalls[name].result.parse(result.value) as PageResult<Name>;
    // Snapshots and errors shorten an element's text, and half of a secret would no longer be recognised.
    return name in observeCalls && name !== "drawMarks" ? redact(value) : value;
  }

  async remote(ref: number, signal: AbortSignal): Promise<{ session: CdpSession; objectId: string }> {
    const { objectId } = await this.invoke("elementOf", [ref], false, signal);
    if (!objectId) throw new PageChanged();
    return { session: this.session, objectId };
  }

  async frame(ref: number, signal: AbortSignal): Promise<FrameScript> {
    const { objectId } = await this.remote(ref, signal);
    const enter = async () => {
      const { frameId } = (await this.session.send("DOM.describeNode", { objectId })).node;
      await this.session.send("Runtime.releaseObject", { objectId });
      if (!frameId) throw new PageChanged();
      const { frameTree } = await this.session.send("Page.getFrameTree");
      const session = holds(frameTree, frameId) ? this.session : await this.page.frameSession(frameId);
      return InjectedScript.into(this.page, session, frameId, this.lost);
    };
    return abortable(enter(), signal);
  }

  private async invoke(name: "call" | "elementOf", args: unknown[], returnByValue: boolean, signal: AbortSignal) {
    signal.throwIfAborted();
    this.lost.throwIfAborted();
    const answer = this.session
      .send("Runtime.callFunctionOn", {
        objectId: this.objectId,
        functionDeclaration: `function (...args) { return this.${name}(...args); }`,
        arguments: args.map((value) => ({ value })),
        returnByValue,
        awaitPromise: true,
      })
      .catch((error: unknown) => {
        throw /context|object|navigated|closed|detached|crashed|collected/i.test(messageOf(error))
          ? new PageChanged()
          : error;
      });
    const { result, exceptionDetails } = await abortable(abortable(answer, this.lost), signal);
    if (!exceptionDetails) return result;
    const description = exceptionDetails.exception?.description ?? exceptionDetails.text;
    if (description.startsWith("Error: gone")) throw new PageChanged();
    // The description holds the page script's own stack.
    throw new Error(`the page script failed: ${description.split("\n")[0]}`, { cause: description });
  }
}

function holds({ frame, childFrames = [] }: Protocol.Page.FrameTree, frameId: string): boolean {
  return frame.id === frameId || childFrames.some((child) => holds(child, frameId));
}
