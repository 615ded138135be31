export const observeCalls = {};
