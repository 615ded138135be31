export const meaningCalls = {};
