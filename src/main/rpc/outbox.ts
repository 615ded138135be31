import { createHash } from "node:crypto";
import type { Writable } from "node:stream";
import { limits } from "../../shared/limits";

interface Item {
  /** Serialised only when it is written, since a newer notification often replaces it first. */
  line: () => string;
  bytes: number;
  droppable?: boolean;
  sent?: () => void;
}

const notification = (method: string, params: unknown) => JSON.stringify({ jsonrpc: "2.0", method, params });

/** What is waiting to be written to one peer. However slowly the peer reads, it stays within the stated limits. */
export class Outbox {
  private readonly queue = new Map<string | number, Item>();
  private bytes = 0;
  private droppable = 0;
  private dropped = 0;
  private count = 0;

  constructor(
    private readonly output: Writable,
    private readonly drained: () => void,
  ) {
    output.on("drain", () => this.flush()).on("close", () => this.flush());
  }

  get backedUp(): boolean {
    return this.bytes + this.output.writableLength > limits.unreadBytes;
  }

  /** Resolves once the line has been written, or the peer has gone. */
  send(line: string): Promise<void> {
    return new Promise((sent) => this.add({ line: () => line, bytes: line.length, sent }));
  }

  /** Resolves once all that is waiting now has been taken by the peer, or the peer has gone. */
  emptied(): Promise<void> {
    return new Promise((sent) => this.add({ line: () => "", bytes: 0, sent }));
  }

  deliver = (method: string, params: unknown) => this.send(notification(method, params));

  notify = (method: string, params: unknown, key?: string): void => {
    if (key !== undefined) this.remove(key);
    if (this.droppable >= limits.unreadNotifications || (key === undefined && this.bytes > limits.unreadBytes))
      this.dropped++;
    else if (key !== undefined) {
      const line = () => notification(method, typeof params === "function" ? (params as () => unknown)() : params);
      this.add({ line, bytes: 0, droppable: true }, key);
    } else {
      const line = notification(method, params);
      this.add({ line: () => line, bytes: line.length, droppable: true });
    }
  };

  /** Sends a large result ahead in pieces, and returns the JSON that stands for it in the response. */
  chunk(id: unknown, json: string): string {
    if (json.length <= limits.chunkBytes) return json;
    const whole = Buffer.from(json);
    const chunks = Math.ceil(whole.length / limits.chunkBytes);
    for (let index = 0; index < chunks; index++) {
      const piece = whole.subarray(index * limits.chunkBytes, (index + 1) * limits.chunkBytes);
      this.add({
        line: () => notification("chunk", { id, index, data: piece.toString("base64") }),
        bytes: piece.length,
      });
    }
    const sha256 = createHash("sha256").update(whole).digest("hex");
    return JSON.stringify({ chunked: { chunks, bytes: whole.length, sha256 } });
  }

  private add(item: Item, key: string | number = ++this.count): void {
    this.queue.set(key, item);
    this.bytes += item.bytes;
    if (item.droppable) this.droppable++;
    if (this.bytes - item.bytes > limits.abandonedBytes) this.output.destroy();
    this.flush();
  }

  private remove(key: string | number): void {
    const item = this.queue.get(key);
    if (!item) return;
    this.queue.delete(key);
    this.bytes -= item.bytes;
    if (item.droppable) this.droppable--;
    item.sent?.();
  }

  private flush(): void {
    const { output } = this;
    for (const [key, item] of this.queue) {
      if (output.writable && output.writableNeedDrain) return;
      const line = output.writable && item.line();
      if (line) output.write(`${line}\n`);
      this.remove(key);
    }
    if (this.dropped > 0 && output.writable) output.write(`${notification("dropped", { count: this.dropped })}\n`);
    this.dropped = 0;
    this.drained();
  }
}
