/** The words of a `*_html` field, for an attribute, a chip or a name. */
export function textOf(html: string) {
  if (!/[<&]/.test(html)) return html;
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.textContent;
}
