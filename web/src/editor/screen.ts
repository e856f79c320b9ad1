import { element, fill, isTyping, setText } from "../dom";
import * as icons from "../icons";
import type { Cover, Notice } from "../player/app";
import { button, iconButton, showNotice, zoomButtons } from "../player/controls";
import { copy, importFiles, paste } from "./clipboard";
import type { Desk } from "./desk";
import { showExport } from "./dialogs/export";
import { showKeys } from "./dialogs/keys";
import { showSet } from "./dialogs/set";
import { Inspector } from "./inspector";
import { Rehearsal } from "./rehearsal";
import { Surface } from "./surface";
import { Tools } from "./tools";
import type { EditorFrame } from "./types";
import { Verdict } from "./verdict";

/** The editor's page, which covers the player's. */
export class EditorScreen implements Cover {
  private readonly root: HTMLElement;
  private readonly surface: Surface;
  private readonly rehearsal: Rehearsal;
  private readonly parts: { show(frame: EditorFrame): void }[];
  private readonly heading = element("h1");
  private readonly subheading = element("p");
  private readonly line = element("p", { class: "line", role: "status" });
  private readonly conflict = element("div", { class: "conflict", role: "alert" });
  private readonly steps: HTMLButtonElement[];
  private readonly listening = new AbortController();

  /** `showDrafts` leads to other sets. */
  constructor(
    private readonly desk: Desk,
    showDrafts: () => void,
  ) {
    const { words } = desk.app;
    const [surface, rehearsal, tools] = [new Surface(desk), new Rehearsal(desk), new Tools(desk)];
    const [verdict, inspector] = [new Verdict(desk, rehearsal), new Inspector(desk, rehearsal)];
    [this.surface, this.rehearsal] = [surface, rehearsal];
    this.parts = [surface, tools, verdict, inspector];
    const step = (by: number) => () => desk.change((bench) => bench.goTo(desk.frame.index + by));
    this.steps = [
      iconButton(words.say("action.previous-level"), icons.PREVIOUS, step(-1)),
      iconButton(words.say("action.next-level"), icons.NEXT, step(1)),
    ];
    const zoom = zoomButtons(words, surface.view);
    const drop = { class: "stage", "data-drop": words.say("editor.drop") };
    const stage = element("div", drop, surface.root, rehearsal.board, zoom);
    const kit = element("div", { class: "kit" }, tools.palette, tools.bar, rehearsal.bar);
    const side = element("div", { class: "about" }, verdict.root, inspector.root);
    const main = element("main", {}, this.conflict, stage, this.line, kit, side);
    this.root = element("div", { class: "screen editor" }, this.header(showDrafts), main);
    rehearsal.onToggle = (isOpen) => {
      this.root.classList.toggle("playing", isOpen);
      if (isOpen) stage.scrollIntoView({ block: "nearest" });
      else this.focus();
    };
    document.body.prepend(this.root);
    this.listen();
    desk.watchers.add(this);
    desk.refresh();
  }

  show(frame: EditorFrame): void {
    const { app, file } = this.desk;
    const { words } = app;
    const position = words.say("title.level", { number: frame.index + 1, count: frame.count });
    const name = file?.name ?? (frame.title || words.say("editor.untitled"));
    const unsaved = file?.isUnsaved && words.say("editor.unsaved");
    setText(this.heading, frame.level.title ?? position);
    setText(
      this.subheading,
      [name, frame.level.title && position, unsaved].filter(Boolean).join(" · "),
    );
    this.steps.forEach((it, index) => (it.disabled = frame.index === index * (frame.count - 1)));
    this.root.classList.toggle("large", Math.max(...frame.size) > 18);
    this.showConflict();
    this.rehearsal.follow();
    for (const part of this.parts) part.show(frame);
  }

  tell(notice: Notice): void {
    showNotice(this.line, notice);
  }

  focus(): void {
    (this.rehearsal.isOpen ? this.rehearsal.board : this.surface.root).focus();
  }

  take(data: DataTransfer): void {
    const { desk, surface } = this;
    if (data.files.length > 0) void importFiles(desk, [...data.files]);
    else paste(desk, data.getData("text/plain"), surface.cursor ?? desk.frame.corner);
  }

  close(): void {
    const { desk } = this;
    this.rehearsal.close();
    this.listening.abort();
    desk.draft.keepNow();
    desk.judge.stop();
    desk.file?.stop();
    desk.watchers.clear();
    this.surface.view.clear();
    this.root.remove();
  }

  private header(showDrafts: () => void): HTMLElement {
    const { desk } = this;
    const { app, file } = desk;
    const { words } = app;
    const add = (): void => desk.change((bench) => bench.addLevel());
    return element(
      "header",
      {},
      element(
        "div",
        { class: "row" },
        iconButton(words.say("editor.close"), icons.CLOSE, () => app.cover(undefined)),
        button(words.say("editor.set"), icons.LEVELS, () => showSet(desk)),
        iconButton(words.say("editor.drafts"), icons.OPEN, showDrafts),
      ),
      element(
        "div",
        { class: "place" },
        this.steps[0],
        element("div", {}, this.heading, this.subheading),
        this.steps[1],
        iconButton(words.say("editor.add"), icons.PLUS, add),
      ),
      element(
        "div",
        { class: "row" },
        iconButton(words.say("action.help"), icons.HELP, () => showKeys(app)),
        button(words.say("web.export"), icons.SHARE, () => showExport(desk), file ? "" : "primary"),
        file && button(words.say("web.save"), icons.SAVE, () => void file.save(), "primary"),
      ),
    );
  }

  private showConflict(): void {
    const { app, file } = this.desk;
    const { words } = app;
    if (Boolean(file?.conflict) === this.conflict.hasChildNodes()) return;
    const offer = file?.conflict && [
      element("span", {}, words.say("editor.changed", { name: file.name })),
      button(words.say("editor.reload"), undefined, () => void file.reload(true)),
      button(words.say("editor.overwrite"), undefined, () => void file.save(true)),
    ];
    fill(this.conflict, ...(offer || []));
  }

  private listen(): void {
    const { desk } = this;
    const { signal } = this.listening;
    const isOnCanvas = (event: Event): boolean =>
      !isTyping(event) && !this.rehearsal.isOpen && !document.querySelector("dialog");
    const onKey = (event: KeyboardEvent): void => {
      const key = (event.shiftKey ? "shift " : "") + event.key.toLowerCase();
      const anywhere: Record<string, (() => unknown) | undefined> = {
        s: () => (desk.file ? desk.file.save() : showExport(desk)),
        enter: () => this.rehearsal.play(),
      };
      const history: typeof anywhere = {
        z: () => desk.change((bench) => bench.undo()),
        y: () => desk.change((bench) => bench.redo()),
        "shift z": () => desk.change((bench) => bench.redo()),
      };
      const onCanvas: typeof anywhere = {
        ...history,
        a: () => desk.change((bench) => bench.reshape("select-all")),
      };
      // A text field has a history of its own, but the number of a level's place has none.
      const isInText = isTyping(event) && !(event.target as Element).matches("[type=number]");
      const inSet = !isInText && document.querySelector("dialog.set") ? history : {};
      const command = anywhere[key] ?? (isOnCanvas(event) ? onCanvas : inSet)[key];
      if (!command || !(event.ctrlKey || event.metaKey) || event.altKey) return;
      event.preventDefault();
      command();
    };
    const onCopy = (event: ClipboardEvent): void => {
      if (!isOnCanvas(event) || !event.clipboardData || getSelection()?.toString()) return;
      event.preventDefault();
      copy(desk, event.type === "cut", event.clipboardData);
    };
    const onLeaving = (event: Event): void => {
      desk.draft.keepNow();
      if (desk.draft.store.isInTrouble) event.preventDefault();
    };
    document.addEventListener("keydown", onKey, { signal });
    document.addEventListener("copy", onCopy, { signal });
    document.addEventListener("cut", onCopy, { signal });
    document.addEventListener("visibilitychange", () => desk.draft.keepNow(), { signal });
    addEventListener("beforeunload", onLeaving, { signal });
    addEventListener("storage", (event) => desk.draft.noteStorage(event, desk), { signal });
  }
}
