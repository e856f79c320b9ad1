// The ways into the editor.

import { Workbench } from "#engine";

import { element } from "../dom";
import * as icons from "../icons";
import type { App } from "../player/app";
import { button, iconButton } from "../player/controls";
import { closeDialogs, openDialog } from "../player/dialogs/dialog";
import { Desk } from "./desk";
import { Draft, type KeptDraft } from "./drafts";
import { EditedFile, fetchFile } from "./edited-file";
import { EditorScreen } from "./screen";

/** Follows `#edit` to the file or the latest draft, and `#edit=ID` to that draft. */
export async function openEditorLink(app: App, fragment: string): Promise<boolean> {
  const match = /^#edit(?:=(\w+))?$/.exec(fragment);
  if (!match) return false;
  const file = app.content.editedFile ?? undefined;
  const [draft, kept] = Draft.all(file).find(([it]) => it.id === (match[1] ?? it.id)) ?? [];
  if (file) await openFile(app, file, draft);
  else open(app, () => (kept ? Workbench.ofDraft(kept.set) : Workbench.ofText("")), draft);
  return true;
}

/** Asks what to edit, unless the page is there for one file. */
export function chooseWhatToEdit(app: App): void {
  const { words, place, content } = app;
  if (content.editedFile) {
    void openEditorLink(app, "#edit");
    return;
  }
  const copy = (): Workbench => {
    const bench = place ? Workbench.ofSet(place.set.engine) : Workbench.ofText("");
    bench.goTo(place?.index ?? 0);
    return bench;
  };
  const start = (label: string, path: string, make: () => Workbench): HTMLElement =>
    button(label, path, () => open(app, make));
  app.cover(undefined);
  const drafts = Draft.all().map(([draft, kept]) => draftItem(app, draft, kept));
  openDialog(
    app,
    words.say("editor.title"),
    element(
      "div",
      { class: "menu" },
      start(words.say("editor.new-set"), icons.PLUS, () => Workbench.ofText("")),
      start(words.say("editor.new-world"), icons.FLAG, () => Workbench.newWorld()),
      place?.set.details.sealedBy === null &&
        start(words.say("editor.copy-of", { name: place.book.title }), icons.COPY, copy),
    ),
    drafts.length > 0 && element("h3", {}, words.say("editor.drafts")),
    element("ul", { class: "recordings" }, ...drafts),
  );
}

function draftItem(app: App, draft: Draft, { title, count, time, set }: KeptDraft): HTMLElement {
  const { words } = app;
  const name = title || words.say("editor.untitled");
  const date = new Date(time).toLocaleString(words.code, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const forget = (): void => {
    if (!confirm(words.say("editor.forget", { name }))) return;
    draft.forget();
    item.remove();
  };
  const item = element(
    "li",
    {},
    element(
      "div",
      {},
      element("b", {}, name),
      element("small", {}, words.say("editor.draft", { count, date })),
    ),
    element(
      "div",
      { class: "row" },
      button(words.say("web.open"), undefined, () =>
        open(app, () => Workbench.ofDraft(set), draft),
      ),
      iconButton(words.say("web.delete", { name }), icons.TRASH, forget),
    ),
  );
  return item;
}

async function openFile(app: App, name: string, draft = new Draft()): Promise<void> {
  const contents = await fetchFile(app.words);
  const { kept } = draft;
  if (kept?.base) {
    const { set, base } = kept;
    open(
      app,
      () => Workbench.ofDraft(set),
      draft,
      (desk) => new EditedFile(desk, name, base, undefined),
    );
  } else if (typeof contents === "string") {
    app.tell(contents, "alarm");
  } else {
    const { text, version, warnings } = contents;
    open(
      app,
      () => Workbench.ofText(text),
      draft,
      (desk) => new EditedFile(desk, name, version, 0),
    );
    app.tell(
      warnings.map((it) => app.words.tell(it)).join(" "),
      warnings.length > 0 ? "alarm" : "quiet",
    );
  }
}

function open(
  app: App,
  make: () => Workbench,
  draft = new Draft(),
  fileOf?: (desk: Desk) => EditedFile,
): void {
  closeDialogs();
  const bench = app.attempt(make);
  if (!bench) return;
  const desk = new Desk(app, bench, draft);
  desk.file = fileOf?.(desk);
  app.cover(new EditorScreen(desk, () => chooseWhatToEdit(app)));
  history.replaceState(null, "", draft.fragment);
}
