export const flowMethods = {};
