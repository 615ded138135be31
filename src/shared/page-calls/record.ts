export const recordCalls = {};
