import type { PageCallName, PageParams, PageResult } from "../../shared/page-calls";

/** The page script in one document: a pane's page, or a frame in it. */
export interface PageScript {
  call<Name extends PageCallName>(name: Name, params: PageParams<Name>, signal: AbortSignal): Promise<PageResult<Name>>;
  /** The page script inside an iframe element, whatever its origin. */
  frame(ref: number, signal: AbortSignal): Promise<PageScript>;
}

/** One live page on a target's profile, on either host. Elements are named by the page script's refs. */
export interface Pane extends PageScript {
  /** Scrolls to the element and clicks it with a real mouse event. */
  click(ref: number, signal: AbortSignal): Promise<void>;
  /** Presses a key such as `Enter`, `Escape` or `Control+a`. */
  press(key: string, signal: AbortSignal): Promise<void>;
  /** The bytes of an image or other resource that the page has already loaded. */
  resource(url: string, signal: AbortSignal): Promise<Buffer | undefined>;
}
