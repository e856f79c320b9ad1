// The ways into the editor.

import { Workbench } from "#engine";

import { element } from "../dom";
import type { Finding } from "../engine/types";
import * as icons from "../icons";
import type { App } from "../player/app";
import { button, iconButton } from "../player/controls";
import { closeDialogs, openDialog } from "../player/dialogs/dialog";
import { askSymbols, suggestsSymbols } from "../player/dialogs/symbols";
import { fromBase64 } from "../engine/load";
import { Desk } from "./desk";
import type { KeptDraft } from "../player/types";
import { DraftStore } from "./draft-store";
import { Draft } from "./drafts";
import { EditedFile, fetchFile, noticesOf } from "./edited-file";
import { EditorScreen } from "./screen";

type Listed = [id: string, KeptDraft];

export class EditorEntrance {
  private readonly store: DraftStore;

  constructor(private readonly app: App) {
    this.store = new DraftStore(app.content);
    this.store.onChange = () => app.storage.durability?.noteWork();
    this.store.onRecovery = () => app.tell(app.words.say("editor.reconnected"));
    this.store.onTrouble = (cause) => {
      if (cause === "no-room") app.tell(app.words.say("editor.draft-not-kept"), "alarm");
      else if (cause === "no-server") app.tell(app.words.say("editor.draft-waits"), "alarm");
      else app.tell(app.words.explain({ message: cause, place: null }), "alarm");
    };
  }

  /**
   * Follows `#edit=ID` to that draft. `#edit` leads to the latest one, or on this computer to the file
   * or a new set, with an offer of the drafts.
   */
  async follow(fragment: string): Promise<boolean> {
    const match = /^#edit(?:=(\w+))?$/.exec(fragment);
    if (!match) return false;
    const { editedFile, isLocal } = this.app.content;
    const drafts = await this.drafts();
    const named = drafts.find(([id]) => id === (match[1] ?? (isLocal ? "" : id)));
    if (named) this.openDraft(named);
    else if (editedFile) await this.openFile(editedFile);
    else this.open(() => Workbench.ofText(""));
    if (!named && isLocal && drafts.length > 0) this.offer(drafts);
    return true;
  }

  /** Asks what to edit. */
  async choose(): Promise<void> {
    const { editedFile } = this.app.content;
    this.app.cover(undefined);
    const drafts = await this.drafts();
    if (editedFile && drafts.length === 0) await this.openFile(editedFile);
    else this.offer(drafts);
  }

  /** A page that is there for one file has only that file's. */
  private async drafts(): Promise<Listed[]> {
    const { editedFile } = this.app.content;
    return (await this.store.all()).filter(([, { file }]) => !editedFile || file === editedFile);
  }

  private offer(drafts: Listed[]): void {
    const { app } = this;
    const { words, place, content } = app;
    const copy = (): Workbench => {
      const bench = place ? Workbench.ofSet(place.set.engine) : Workbench.ofText("");
      bench.goTo(place?.index ?? 0);
      return bench;
    };
    const start = (label: string, path: string, make: () => Workbench): HTMLElement =>
      button(label, path, () => this.open(make));
    const name = content.editedFile;
    const starts = name
      ? [button(words.say("editor.as-saved", { name }), icons.OPEN, () => void this.openFile(name))]
      : [
          start(words.say("editor.new-set"), icons.PLUS, () => Workbench.ofText("")),
          start(words.say("editor.new-world"), icons.FLAG, () => Workbench.newWorld()),
          place?.set.details.sealedBy === null &&
            start(words.say("editor.copy-of", { name: place.book.title }), icons.COPY, copy),
        ];
    const heading = name ? words.say("editor.unsaved-changes") : words.say("editor.drafts");
    openDialog(
      app,
      words.say("editor.title"),
      drafts.length > 0 && element("h3", {}, heading),
      element("ul", { class: "recordings" }, ...drafts.map((draft) => this.item(draft))),
      element("div", { class: "menu" }, ...starts),
    );
  }

  private item(draft: Listed): HTMLElement {
    const { words } = this.app;
    const [id, { title, count, time, file }] = draft;
    const name = file ?? (title || words.say("editor.untitled"));
    const date = new Date(time).toLocaleString(words.code, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const forget = (): void => {
      if (!confirm(words.say("editor.forget", { name }))) return;
      this.store.set(id, null);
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
        button(words.say("web.open"), undefined, () => this.openDraft(draft), "primary"),
        iconButton(words.say("web.delete", { name }), icons.TRASH, forget),
      ),
    );
    return item;
  }

  /** Only a draft that knows the file's full path can be saved to it. */
  private openDraft([id, { set, file, path, base }]: Listed): void {
    const fileOf = (desk: Desk): EditedFile | undefined =>
      file && path && base ? new EditedFile(desk, file, base, undefined) : undefined;
    this.open(() => Workbench.ofDraft(set), id, fileOf);
  }

  private async openFile(name: string, symbols?: string): Promise<void> {
    const { app } = this;
    const { words } = app;
    const file = await fetchFile(words);
    if (typeof file === "string") {
      app.tell(file, "alarm");
      return;
    }
    const contents = { ...file.contents, symbols: symbols ?? file.contents.symbols };
    const make = (): Workbench => Workbench.ofFile(JSON.stringify(contents));
    const desk = this.open(make, undefined, (it) => new EditedFile(it, name, file.version, 0));
    if (!desk) return;
    const notices = JSON.parse(desk.bench.notices()) as Finding[];
    const rename = (): void =>
      askSymbols(app, fromBase64(contents.bytes), (chosen) => void this.openFile(name, chosen));
    const offer: [string, () => void] = [words.say("symbols.choose"), rename];
    const text = noticesOf(words, desk.bench).join(" ");
    if (text) desk.tell(text, "alarm", notices.some(suggestsSymbols) ? offer : undefined);
  }

  private open(
    make: () => Workbench,
    id?: string,
    fileOf?: (desk: Desk) => EditedFile | undefined,
  ): Desk | undefined {
    const { app } = this;
    closeDialogs();
    const bench = app.attempt(make);
    if (!bench) return undefined;
    const draft = new Draft(this.store, id);
    const desk = new Desk(app, bench, draft);
    desk.file = fileOf?.(desk);
    app.cover(new EditorScreen(desk, () => void this.choose()));
    history.replaceState(null, "", draft.fragment);
    return desk;
  }
}
