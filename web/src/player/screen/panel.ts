import { type Child, element, fill, icon } from "../../dom";
import type { Frame, WorldFrame } from "../../engine/types";
import * as icons from "../../icons";
import type { App } from "../app";
import { exportBackup } from "../backups";
import { neighbour } from "../commands";
import { button, row } from "../controls";
import type { Book } from "../library";

const SCORES_SHOWN = 5;

/** The card over the board: a win, or the title and the endings of a world. */
export class Panel {
  readonly root = element("section", { class: "panel", hidden: true });
  private shown = "";
  private book: Book | undefined;

  constructor(private readonly app: App) {}

  /** Returns its words when it has just appeared. */
  show(frame: Frame): string {
    const isDue = frame.world ? frame.world.phase !== "playing" : frame.ending.length > 0;
    const isOpen = isDue && (!this.app.isStoringWin || !this.root.hidden);
    // Two files may have the same maps, and even the same name.
    if (this.book !== this.app.place?.book) [this.book, this.shown] = [this.app.place?.book, "?"];
    this.app.offersBackup &&= isDue;
    const key = isOpen
      ? JSON.stringify([
          frame.index,
          frame.world?.phase,
          frame.world?.isResumed,
          frame.world?.hasOtherGames,
          frame.ending,
          this.app.offersBackup,
        ])
      : "";
    if (key === this.shown) return "";
    if (this.root.contains(document.activeElement)) this.app.board.focus();
    this.shown = key;
    this.root.hidden = !isOpen;
    this.root.className = `panel ${frame.world?.phase ?? "won"}`;
    fill(
      this.root,
      ...(!isOpen ? [] : frame.world ? this.ofWorld(frame, frame.world) : this.ofWin(frame)),
      this.app.offersBackup && this.backupOffer(),
    );
    return [...this.root.querySelectorAll("h2, p")].map((part) => part.textContent).join(" ");
  }

  /** For a page that has nothing open. */
  showLocked(book: Book, unlock: () => Promise<unknown>): void {
    const { words } = this.app;
    [this.shown, this.root.hidden] = ["locked", false];
    fill(
      this.root,
      element("h2", {}, words.say("web.locked", { name: book.name })),
      row(button(words.say("web.unlock"), undefined, () => void unlock(), "primary")),
    );
  }

  private backupOffer(): HTMLElement {
    const { app } = this;
    const save = (): void => {
      app.offersBackup = false;
      app.board.refresh();
      void exportBackup(app);
    };
    const text = element("small", {}, app.words.say("backup.offer"));
    return element(
      "div",
      { class: "backup" },
      text,
      button(app.words.say("backup.now"), icons.SAVE, save),
    );
  }

  private command(name: string, label: string, path?: string): HTMLElement {
    return button(label, path, () => this.app.board.act(name), name === "confirm" ? "primary" : "");
  }

  private ofWin({ ending }: Frame): Child[] {
    const { words } = this.app;
    const [result, record] = ending.map((message) => words.tell(message));
    const onward =
      neighbour(this.app, 1) === undefined
        ? words.say("browser.levels")
        : words.say("action.next-level");
    return [
      element("div", { class: "medal" }, icon(icons.CHECK)),
      element(
        "div",
        { class: "words" },
        element("h2", {}, result),
        record && element("p", {}, record),
      ),
      row(
        this.command("replay", words.say("action.replay"), icons.PLAY),
        this.command("optimize", words.say("editor.shorten"), icons.SHORTEN),
        this.command("confirm", onward, icons.NEXT),
      ),
    ];
  }

  private ofWorld({ ending }: Frame, world: WorldFrame): Child[] {
    const { words, place } = this.app;
    if (!place) return [];
    const { summary, details } = place.set;
    const story = details.notes.replaceAll("\n", " ") || words.tell(world.task);
    const [heading, text] =
      world.phase === "title" ? [place.book.title, story] : ending.map((it) => words.tell(it));
    const start = world.isResumed ? words.say("web.go-on") : words.say("web.start");
    const replay = (): HTMLElement =>
      this.command("replay", words.say("action.replay"), icons.PLAY);
    const commands = {
      title: () => [
        world.hasOtherGames && this.command("undo", words.say("recording.earlier"), icons.UNDO),
        world.isResumed && this.command("restart", words.say("web.new-game")),
        this.command("confirm", start, icons.PLAY),
      ],
      "level-complete": () => [
        replay(),
        this.command("confirm", words.say("action.next-level"), icons.NEXT),
      ],
      "game-over": () => [
        this.command("restart", words.say("web.retry"), icons.RESTART),
        this.command("confirm", words.say("web.new-game")),
      ],
      victory: () => [replay(), this.command("confirm", words.say("web.new-game"))],
      playing: () => [],
    };
    return [
      element("h2", {}, heading),
      world.phase === "title" && summary.author && element("small", {}, summary.author),
      element("p", {}, text),
      world.phase !== "level-complete" && this.highScores(details.gameId),
      row(...commands[world.phase]()),
    ];
  }

  private highScores(game: string): Child {
    const { words, progress } = this.app;
    const rows = progress
      .highScores(game)
      .slice(0, SCORES_SHOWN)
      .map(([{ score }, extent]) =>
        element("li", {}, element("b", {}, String(score)), words.tell(extent)),
      );
    const heading = element("h3", {}, words.say("panel.high-scores"));
    return (
      rows.length > 0 && element("div", { class: "scores" }, heading, element("ol", {}, ...rows))
    );
  }
}
