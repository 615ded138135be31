export const protocolMethods = {};
