import { Transform, pipeline, type Readable, type Writable } from "node:stream";
import { createWebSocketStream, type WebSocket } from "ws";
import { LineReader } from "./line-reader";

/**
 * A WebSocket as the socket's protocol sees a connection: each message is one line. A slow reader on either side
 * holds the writer back, so nothing piles up in between.
 */
export function asLines(webSocket: WebSocket): { input: Readable; output: Writable } {
  const messages = createWebSocketStream(webSocket, { readableObjectMode: true, decodeStrings: false });
  const input = new Transform({
    writableObjectMode: true,
    writableHighWaterMark: 1,
    // JSON may be laid out over several lines. It treats CR as it treats LF, both between values and within strings.
    transform: (message: string | Buffer, _, done) => done(null, `${message.toString().replaceAll("\n", "\r")}\n`),
  });
  const lines = new LineReader(Infinity, { line: (line) => output.push(line), overflow: () => {} });
  const output = new Transform({
    readableObjectMode: true,
    readableHighWaterMark: 1,
    transform: (chunk: Buffer, _, done) => {
      lines.push(chunk);
      done();
    },
  });
  // A failure destroys both streams, which is how their users hear of it.
  pipeline(output, messages, input, () => {});
  return { input, output };
}
