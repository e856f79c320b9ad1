import { element, setText } from "../../dom";
import { COPY } from "../../icons";
import type { App } from "../app";
import { button, div } from "../widgets";
import { copyText } from "../files";

/** Characters of a text that are shown. Copying takes all of it. */
const PREVIEW = 1200;

/** A text with a button that copies it. */
export function copyable(app: App, label: string, text: string): HTMLElement {
  const { words } = app;
  const shown = text.length > PREVIEW ? `${text.slice(0, PREVIEW)}…` : text;
  const copy = button(words.say("web.copy"), COPY, () => {
    void copyText(app, text, words.say("web.copied")).then((isCopied) => {
      if (isCopied && copy.lastChild) setText(copy.lastChild, words.say("web.copied"));
    });
  });
  const area = element("textarea", { readonly: true, rows: 2, "aria-label": label }, shown);
  // Whatever is selected, half a snippet is of no use.
  area.addEventListener("copy", (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  });
  return div("copyable", area, copy);
}
