export const meaningMethods = {};
