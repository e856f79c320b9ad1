import { type BoardView, ZOOM_STEP } from "../board/view";
import { type Child, element, fill, icon } from "../dom";
import { FIT, MINUS, PLUS, WARNING } from "../icons";
import type { Words } from "../words";
import type { Notice } from "./app";

export type KeyRow = [keys: string[], meaning: string];

/** A button with a drawing and a visible label. */
export function button(
  label: string,
  path: string | undefined,
  onclick: () => void,
  kind = "",
): HTMLButtonElement {
  const parts = [path && icon(path), element("span", {}, label)];
  return element("button", { type: "button", class: `button ${kind}`.trim(), onclick }, ...parts);
}

export function iconButton(label: string, path: string, onclick: () => void): HTMLButtonElement {
  const attributes = { type: "button", class: "icon", title: label, "aria-label": label, onclick };
  return element("button", attributes, icon(path));
}

export function zoomButtons(words: Words, view: BoardView): HTMLElement {
  return div(
    "zoom",
    iconButton(words.say("web.zoom-in"), PLUS, () => view.zoom(ZOOM_STEP)),
    iconButton(words.say("web.zoom-out"), MINUS, () => view.zoom(1 / ZOOM_STEP)),
    iconButton(words.say("web.zoom-fit"), FIT, () => view.zoom()),
  );
}

export function select(
  label: string,
  choices: [value: string, text: string][],
  chosen: string,
  take: (value: string) => void,
): HTMLElement {
  const options = choices.map(([value, text]) =>
    element("option", { value, selected: value === chosen }, text),
  );
  const field = element("select", { onchange: () => take(field.value) }, ...options);
  return element("label", { class: "field" }, element("span", {}, label), field);
}

export function checkbox(label: string, take: (isChecked: boolean) => void): HTMLElement {
  const box = element("input", { type: "checkbox", onchange: () => take(box.checked) });
  return element("label", { class: "check" }, box, label);
}

export function div(className: string, ...children: Child[]): HTMLElement {
  return element("div", { class: className }, ...children);
}

export function row(...children: Child[]): HTMLElement {
  return div("row", ...children);
}

/** The name of an item of a list, with smaller lines under it. */
export function caption(name: string, ...details: string[]): HTMLElement {
  const lines = details.map((text) => element("small", {}, text));
  return element("div", {}, element("b", {}, name), ...lines);
}

export function keyList(rows: KeyRow[]): HTMLElement {
  const line = ([keys, meaning]: KeyRow): HTMLElement => {
    const term = element("dt", {}, ...keys.map((key) => element("kbd", {}, key)));
    return element("div", {}, term, element("dd", {}, meaning));
  };
  return element("dl", { class: "keys" }, ...rows.map(line));
}

/** Text from a level file. It is a link only if it is an http(s) or mailto address. */
export function safeLink(text: string, isMail = false): Child {
  const bare = isMail ? `mailto:${text}` : /^www\./i.test(text) ? `https://${text}` : text;
  const href = isMail && /^mailto:/i.test(text) ? text : bare;
  const isLive = /^(https?:\/\/[^\s/]\S*|mailto:[^\s@:?]+@[^\s@?]+)$/i.test(href);
  return isLive
    ? element("a", { href, target: "_blank", rel: "noopener noreferrer nofollow" }, text)
    : element("span", {}, text);
}

export function showNotice(line: HTMLElement, { text, tone, offer }: Notice): void {
  line.className = `line ${tone}`;
  fill(
    line,
    tone === "alarm" && icon(WARNING),
    element("span", {}, text),
    offer && button(offer[0], undefined, offer[1]),
  );
}
