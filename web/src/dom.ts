export type Child = Node | string | false | null | undefined;

type Attributes = Record<string, string | number | boolean | undefined | EventListener>;

/** Makes an element. A string among the children is always text, and `onclick` is a listener. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value === true) made.setAttribute(name, "");
    else if (value !== false && value !== undefined) made.setAttribute(name, String(value));
  }
  return fill(made, ...children);
}

export function fill<Parent extends ParentNode>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

/** Leaves equal text alone, so that a screen reader does not read it again. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** Unseen, and read out by a screen reader whenever its text changes. */
export function liveRegion(): HTMLElement {
  const made = element("div", { role: "status" });
  made.style.cssText =
    "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%);white-space:nowrap";
  return made;
}

/** A line drawing in a square of 24 units. */
export function icon(path: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

/** A constructed sheet works where a content policy forbids inline styles. */
export function adoptStyles(root: Document | ShadowRoot, css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && Boolean(target.closest("input, textarea, select"));
}

/** Takes the `#` part off the address, with no new entry in the history. */
export function clearFragment(): void {
  history.replaceState(null, "", location.href.split("#")[0]);
}
