import type { LevelSet } from "#engine";
import { element, setText } from "../../dom";
import type { App } from "../app";
import { closeDialog, form, openDialog } from "./dialog";

/** Nothing if the player gives up. The passphrase is never stored. */
export function askPassphrase(app: App, set: LevelSet): Promise<LevelSet | undefined> {
  let tried = set;
  const { words } = app;
  const field = element("input", { type: "password", autocomplete: "off", required: true });
  const status = element("p", { role: "alert" });
  const unlock = (): void => {
    tried = set.unlocked(field.value);
    const [[problem] = []] = tried.isLocked ? tried.problems() : [];
    if (problem) setText(status, words.explain(problem));
    else closeDialog(dialog);
    field.select();
  };
  const submit = (): void => {
    setText(status, words.say("web.unlocking"));
    // Unlocking is slow on purpose, so the words get a moment to be drawn.
    setTimeout(unlock, 50);
  };
  const dialog = openDialog(
    app,
    words.say("web.locked", { name: set.name }),
    form(words.say("passphrase.ask"), field, words.say("web.open"), submit),
    status,
  );
  field.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("estiba-closed", () => resolve(tried.isLocked ? undefined : tried)),
  );
}
