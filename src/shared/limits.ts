/** Bounds on input, each well above real use. Past one, a call is refused at once. */
export const limits = {
  socketMessageBytes: 64 * 1024 * 1024,
  promptCharacters: 2_000_000,
  attachmentBytes: 10 * 1024 * 1024,
  configBytes: 1024 * 1024,
  jsonDepth: 200,
  batchCalls: 1000,
  flowWorkers: 16,
  /** For one connection, as are those below. Further calls wait their turn. */
  runningCalls: 256,
  subscriptions: 32,
  waitingApprovals: 8,
  /** Past this, notifications that a client has not read are dropped and counted. */
  unreadNotifications: 1000,
  /** Past this, the client's requests are left unread until it catches up. */
  unreadBytes: 8 * 1024 * 1024,
  /** Past this, the connection is closed. */
  abandonedBytes: 256 * 1024 * 1024,
  chunkBytes: 512 * 1024,
};
