import { element, setText } from "../../dom";
import type { App } from "../app";
import type { Book } from "../library";
import { closeDialog, form, openDialog } from "./dialog";

/** False if the player gives up. The passphrase is never stored. */
export function askPassphrase(app: App, book: Book): Promise<boolean> {
  const { words } = app;
  const field = element("input", { type: "password", autocomplete: "off", required: true });
  const status = element("p", { role: "alert" });
  const unlock = (): void => {
    book.unlock(field.value);
    if (!book.isLocked) closeDialog(dialog);
    else if (book.refusal) setText(status, words.explain(book.refusal));
    field.select();
  };
  const submit = (): void => {
    setText(status, words.say("web.unlocking"));
    // Unlocking is slow on purpose, so the words get a moment to be drawn.
    setTimeout(unlock, 50);
  };
  const dialog = openDialog(
    app,
    words.say("web.locked", { name: book.name }),
    form(words.say("passphrase.ask"), field, words.say("web.open"), submit),
    status,
  );
  field.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("estiba-closed", () => resolve(!book.isLocked)),
  );
}
