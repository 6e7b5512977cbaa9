type Attributes = Readonly<Record<string, string | number>>;

export function setAttributes<Target extends Element>(target: Target, attributes: Attributes): Target {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

export function svgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
): SVGElementTagNameMap[Tag] {
  return setAttributes(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes);
}
