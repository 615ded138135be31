/** Bounds on input, each well above real use. Past one, a call is refused at once. */
export const limits = {
  socketMessageBytes: 64 * 1024 * 1024,
  promptCharacters: 2_000_000,
  attachmentBytes: 10 * 1024 * 1024,
  configBytes: 1024 * 1024,
  jsonDepth: 200,
};
