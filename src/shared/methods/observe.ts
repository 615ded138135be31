export const observeMethods = {};
