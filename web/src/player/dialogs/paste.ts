import { element } from "../../dom";
import type { App } from "../app";
import { openText } from "../pasting";
import { closeDialogs, form, openDialog } from "./dialog";

/** For a phone, which has no Ctrl-V. */
export function showPaste(app: App): void {
  const { words } = app;
  const field = element("textarea", {
    rows: 9,
    required: true,
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
  });
  const take = (): void => {
    closeDialogs();
    void openText(app, field.value);
  };
  const content = form(words.say("web.paste-here"), field, words.say("web.open"), take);
  openDialog(app, words.say("action.paste"), content);
  field.focus();
}
