/** The words of a `*_html` field, for an attribute or a chip. */
export const textOf = (html: string) =>
  new DOMParser().parseFromString(html, "text/html").body.textContent;
