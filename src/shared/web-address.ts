export const isWebAddress = (source: string) => /^https?:\/\//i.test(source);
