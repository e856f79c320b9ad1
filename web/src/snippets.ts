// HTML for other people's pages. Each snippet is made of whole lines with no blank one, since blog
// editors turn those into paragraphs.

type Attributes = Record<string, string | undefined>;

function tag(name: string, attributes: Attributes): string {
  const escape = (text: string): string =>
    text.replace(/[&"<>\n]/g, (it) => `&#${it.charCodeAt(0)};`);
  const pairs = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escape(value)}"`,
  );
  return `<${name}${pairs.join("")}>`;
}

function board(attributes: Attributes): string {
  return `${tag("estiba-board", attributes)}</estiba-board>`;
}

/** `site` is the address of a page beside estiba.js. */
export function elementSnippet(site: string, attributes: Attributes): string {
  const src = new URL("estiba.js", site).href;
  return `${tag("script", { src })}</script>\n${board(attributes)}`;
}

export function selfContainedSnippet(script: string, attributes: Attributes): string {
  return `${board(attributes)}\n<script>${script.trim()}</script>`;
}

export function frameSnippet(src: string, title: string): string {
  const style = "width:100%;height:560px;border:0;border-radius:14px";
  return `${tag("iframe", { src, title, style, loading: "lazy", allow: "clipboard-write" })}</iframe>`;
}

export function pictureSnippet(href: string, src: string, alt: string): string {
  return `${tag("a", { href })}${tag("img", { src, alt, style: "max-width:100%;height:auto" })}</a>`;
}
