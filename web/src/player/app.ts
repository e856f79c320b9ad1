import { defaultSeed } from "#engine";
import { Skin } from "../art/skin";
import { findingOf, type Frame, type Message, type Tone } from "../engine/types";
import { Words } from "../words";
import { Adviser } from "./adviser";
import { Book, type Place, placeAt } from "./library";
import { type BoardOwner, PlayerBoard } from "./player-board";
import { builtInSkins } from "./skins";
import type { Progress } from "./storage/progress";
import { Settings } from "./storage/settings";
import { PageStorage } from "./storage/storage";
import {
  type Answers,
  type Change,
  type Content,
  type GameEvent,
  now,
  type Verdict,
} from "./types";

export interface Notice {
  text: string;
  tone: Tone;
  /** Something that the player may do about it. */
  offer?: [label: string, take: () => void];
}

/** Another screen in place of the player's, which then gets what the page is given. */
export interface Cover {
  focus(): void;
  tell(notice: Notice): void;
  take(data: DataTransfer): void;
  close(): void;
}

/** What shows the state of the page. */
export interface Display {
  hide(isHidden: boolean): void;
  remove(): void;
  showPlace(): void;
  /** Returns what a screen reader should hear of it. */
  showFrame(frame: Frame): string;
  showNotice(notice: Notice): void;
  showTrouble(text?: string): void;
}

/** The screen, dialogs and commands. They all work on the app, which therefore imports none. */
export interface Controls {
  newScreen(app: App): Display;
  askPassphrase(app: App, book: Book): Promise<boolean>;
  showProblems(app: App, book: Book, index?: number): void;
  reopen(app: App, book: Book, symbols: string): Promise<void>;
  intercept(app: App, name: string): boolean;
  carryOut(app: App, name: string): boolean;
}

/** The state of the page, and what becomes of the game's events. */
export class App implements BoardOwner {
  readonly books: Book[];
  readonly skins = builtInSkins();
  readonly board = new PlayerBoard(this);
  readonly storage: PageStorage;
  readonly progress: Progress;
  readonly settings: Settings;
  readonly adviser: Adviser;

  words = new Words();
  place: Place | undefined;
  /** Shown in place of the game's own headline until the game changes. */
  notice: Notice | undefined;
  covering: Cover | undefined;
  /** What the page would have opened, if it had been given the passphrase. */
  locked: { book: Book; again: () => Promise<unknown> } | undefined;
  /** What the community site adds to the options. */
  moreOptions: (() => HTMLElement | undefined) | undefined;
  /** Opens the editor, which the player does not depend on. */
  edit: (() => void) | undefined;
  /** Told of the moves of each win that may be a record of the player's own. */
  onRecord: ((place: Place, moves: string) => void) | undefined;
  /** A link's replay is on the board, which must not move the player's place in a world. */
  isShowingLink = false;
  /** A win is on its way to the terminal's store, and is not shown until it is there. */
  isStoringWin = false;
  /** On the card of a visit's first win, when nothing is going on. */
  offersBackup = false;
  /** The index of the level that a world's bookmark was last set to. */
  private marked: number | undefined;
  /** Why progress is not being saved, if it is not. */
  private storageTrouble: string | undefined;
  private screen: Display | undefined;

  constructor(
    readonly content: Content,
    /** Keeps the files and bookmarks of different pages on one site apart. */
    page: string,
    readonly engine: WebAssembly.Module,
    private readonly controls: Controls,
  ) {
    this.books = content.sets.map((set) => Book.published(set));
    this.storage = new PageStorage(page, Boolean(content.isLocal));
    const { shelf, relay, files, progress } = this.storage;
    [this.settings, this.progress] = [new Settings(shelf), progress];
    files.onRefusal = (name) => this.noteTrouble(this.words.say("storage.file-not-kept", { name }));
    if (relay) {
      relay.onTrouble = (cause) =>
        this.noteTrouble(cause ? this.words.tell(cause) : this.words.say("storage.no-server"));
      relay.onRecovery = () => this.noteTrouble("");
    } else {
      shelf.onRefusal = () => this.noteTrouble(this.words.say("storage.blocked"));
    }
    this.adviser = new Adviser(engine, () => this.board.refresh());
  }

  get skinName(): string {
    const wantsContrast = matchMedia("(prefers-contrast: more), (forced-colors: active)").matches;
    const names = [this.settings.get("skin"), wantsContrast ? "contrast" : "", this.content.skin];
    return names.find((name) => name && this.skins.has(name)) ?? "harbour";
  }

  get skin(): Skin {
    return this.skins.get(this.skinName) ?? new Skin();
  }

  get seed(): string {
    return this.content.seed ?? defaultSeed();
  }

  /** Builds the screen anew, since any word on it may have changed. */
  applySettings(): void {
    const { settings, board } = this;
    const asked = new URLSearchParams(location.search).get("lang");
    board.words = this.words = new Words(settings.get("language"), asked, this.content.lang);
    document.documentElement.lang = this.words.code;
    document.documentElement.dataset.theme = settings.get("theme");
    board.keymap = settings.get("keys");
    board.view.setSkin(this.skin);
    this.screen?.remove();
    this.screen = this.controls.newScreen(this);
    this.screen.showTrouble(this.storageTrouble);
    this.screen.showPlace();
    board.change((table) => table.warnOfDeadlocks(settings.get("warning") === "on"));
  }

  /**
   * Asks for a set's passphrase, if it needs one. In a frame that waits for a click, or it would take
   * the keys from the page around it. Without one, the card that is left offers to try `again`.
   */
  async unlock(book: Book, again: () => Promise<unknown>): Promise<boolean> {
    const mayAsk = window === top || document.hasFocus();
    if (!book.isLocked || (mayAsk && (await this.controls.askPassphrase(this, book)))) return true;
    if (!this.place) {
      this.locked = { book, again };
      this.screen?.showPlace();
    }
    return false;
  }

  /** Opens a set where it was left, or else at its first level that can be played. */
  async enter(book: Book, index?: number): Promise<boolean> {
    if (!(await this.unlock(book, () => this.enter(book, index)))) return false;
    const details = book.set?.details;
    if (details?.isSecret)
      this.progress.conceal(
        details.ids.flatMap((id) => id ?? []),
        details.gameId,
      );
    const bookmark = this.progress.bookmarks().find(([file]) => file === book.file);
    const ids = details?.ids ?? [];
    const candidates =
      index === undefined ? [book.indexOf(bookmark?.[1]), ids.findIndex(Boolean)] : [index];
    const found = candidates.find((it) => it !== undefined && ids[it]);
    if (found === undefined) this.controls.showProblems(this, book, index);
    else this.open(book, found);
    return found !== undefined;
  }

  open(book: Book, index: number): void {
    const { set } = book;
    if (!set) return;
    this.adviser.cancel();
    const stored = this.progress.toResume(this.moveTo(placeAt(book, set, index)).info.id);
    if (stored) this.progress.noteOpened(stored);
    const table = set.engine.resume(index, this.seed, stored && JSON.stringify(stored));
    table.warnOfDeadlocks(this.settings.get("warning") === "on");
    this.board.setTable(table);
    this.board.announce(`${this.board.ariaLabel ?? ""} ${this.words.say("speech.keys")}`);
  }

  tell(text: string, tone: Tone = "strong", offer?: Notice["offer"]): void {
    const notice = offer ? { text, tone, offer } : { text, tone };
    if (this.covering) {
      this.covering.tell(notice);
      return;
    }
    this.board.announce(text);
    this.screen?.showNotice((this.notice = notice));
  }

  cover(cover: Cover | undefined): void {
    this.pause();
    this.covering?.close();
    if (this.covering && !cover) history.replaceState(null, "", location.href.split("#")[0]);
    this.covering = cover;
    this.screen?.hide(Boolean(cover));
    this.focus();
  }

  focus(): void {
    (this.covering ?? this.board).focus();
  }

  /** Stops a game in real time while the player is away from it. */
  pause(): void {
    const { world, isWatching } = this.board.frame ?? {};
    if (world?.tick && world.phase === "playing" && !world.isPaused && !isWatching)
      this.board.act("toggle");
  }

  /** Runs a job that the engine may refuse, and says why if it does. */
  attempt<Result>(job: () => Result): Result | undefined {
    try {
      return job();
    } catch (thrown) {
      this.tell(this.words.explain(findingOf(thrown)), "alarm");
      return undefined;
    }
  }

  numberOf(index: number): number {
    return this.place?.set.summary.levels[index]?.number ?? 1;
  }

  /** Reads a set again, with other symbols for its boards. */
  reopen(book: Book, symbols: string): Promise<void> {
    return this.controls.reopen(this, book, symbols);
  }

  intercept(name: string): boolean {
    this.notice = undefined;
    return this.controls.intercept(this, name);
  }

  carryOut(name: string): boolean {
    return this.controls.carryOut(this, name);
  }

  present(frame: Frame, before: Frame | undefined): string {
    const { place } = this;
    if (place && place.index !== frame.index)
      this.moveTo(placeAt(place.book, place.set, frame.index));
    const mark = (it?: Frame): string => [it?.moves, it?.selected, it?.index].join();
    // In real time the game changes by itself, too soon for a notice to be read.
    if (frame.isRefusal || (mark(frame) !== mark(before) && !frame.world?.tick))
      this.notice = undefined;
    for (const event of JSON.parse(this.board.table?.takeEvents(now()) ?? "[]") as GameEvent[]) {
      this.takeEvent(event);
    }
    const bookmark = frame.world?.bookmark ?? this.marked;
    if (place && bookmark !== undefined && bookmark !== this.marked && !this.isShowingLink) {
      this.marked = bookmark;
      this.setBookmark(place.book, this.numberOf(bookmark));
    }
    return this.screen?.showFrame(frame) ?? "";
  }

  private moveTo(place: Place): Place {
    // A link to one level must not bring a reload back from another.
    if (this.place && location.hash) history.replaceState(null, "", location.href.split("#")[0]);
    [this.place, this.notice, this.marked] = [place, undefined, undefined];
    // In a world the game decides.
    if (!place.set.details.isWorld) this.setBookmark(place.book, place.info.number);
    this.screen?.showPlace();
    return place;
  }

  private setBookmark({ source, file }: Book, number: number): void {
    if (source !== "passing") this.progress.setBookmark(file, number);
  }

  private store(place: Place, change: Change): void {
    const { relay, durability } = this.storage;
    this.progress.change(place.info, change);
    durability?.noteWork();
    this.isShowingLink = false;
    if (!("win" in change || "run" in change)) return;
    void durability?.noteWin().then((isFirst) => {
      this.offersBackup = isFirst && durability.needsBackup;
      if (this.offersBackup) this.board.refresh();
    });
    this.isStoringWin = Boolean(relay?.isBusy);
    void relay?.settled().then(() => {
      this.isStoringWin = false;
      this.board.refresh();
    });
  }

  private takeEvent(event: GameEvent): void {
    const { place } = this;
    if (!place) return;
    const { book, set } = place;
    const { gameId, isSecret } = set.details;
    if ("change" in event)
      this.store(
        event.index === place.index ? place : placeAt(book, set, event.index),
        event.change,
      );
    else if ("record" in event) this.onRecord?.(place, event.record);
    else if ("highScore" in event)
      this.progress.offerHighScore(gameId, isSecret ? "" : book.title, event.highScore);
    else if ("shorten" in event)
      this.adviser.start({ kind: "shorten", ...event.shorten }, (best) => this.takeShortened(best));
    else if (event.search)
      this.adviser.start({ kind: "hint", ...event.search }, (verdict) => this.takeVerdict(verdict));
    else this.adviser.cancel();
  }

  private takeShortened(best: Answers["shorten"] = ["", ""]): void {
    const json = this.board.change((table) => table.takeShortened(...best));
    if (json) this.tell(this.words.tell(JSON.parse(json) as Message));
  }

  private takeVerdict(verdict: Verdict = { verdict: "unknown" }): void {
    const { board, words } = this;
    board.change((table) => table.answer(verdict.verdict === "solved" ? verdict.moves : undefined));
    if (verdict.verdict === "unknown") this.tell(words.say("notice.unknown"), "alarm");
    if (verdict.verdict !== "lost") return;
    const count = verdict.undo;
    const undo = (): void =>
      board.change((table) => {
        for (let done = 0; done < (count ?? 0); done++) table.act("undo-push", false);
      });
    if (count)
      this.tell(words.say("hint.undo", { count }), "alarm", [words.say("hint.go-back"), undo]);
    else this.tell(words.say("hint.lost"), "alarm");
  }

  private noteTrouble(text: string): void {
    this.screen?.showTrouble((this.storageTrouble = text));
  }
}
