/** The only links that Cay opens. */
export const isWebLink = (url: string): boolean => /^https?:\/\/[^\s/]/i.test(url);
