import { applyChange, rankHighScores, readProgress } from "#engine";
import type { Message } from "../../engine/types";
import type {
  Backup,
  Bookmark,
  Change,
  GameScores,
  HighScore,
  LevelInfo,
  LevelProgress,
  Origin,
} from "../types";
import { type Relay, replacesOnly } from "./relay";
import type { Shelf } from "./shelf";

const BOOKMARKS_KEPT = 200;
const TAB_GAME = "estiba.1.game";

export function isOwn(origin: Origin): boolean {
  return origin === "played" || origin === "imported";
}

/**
 * The player's progress, by level identity. Every change is made to what is stored at that moment,
 * under a key of that level's own, so two tabs do not erase each other's.
 */
export class Progress {
  /** By level, the game that this tab was last playing. */
  private readonly tabGames = new Map<string, string | null>();

  /** `page` keeps the bookmarks of different pages apart. */
  constructor(
    private readonly shelf: Shelf,
    private readonly page: string,
    private readonly relay?: Relay,
  ) {
    // The session's storage is this tab's alone, and outlasts a reload.
    inSession((storage) => {
      const last = JSON.parse(storage.getItem(TAB_GAME) ?? "[]") as [string, string][];
      for (const [id, game] of last) this.tabGames.set(id, game);
    });
    addEventListener("pagehide", () =>
      inSession((storage) => storage.setItem(TAB_GAME, JSON.stringify([...this.tabGames]))),
    );
  }

  isSolved(id: string | null | undefined): boolean {
    const progress = id ? this.get(id) : undefined;
    return Boolean(progress?.run ?? progress?.solutions.some(({ origin }) => isOwn(origin)));
  }

  /** Takes over what the terminal's store holds. */
  async pull(): Promise<void> {
    const stored = await this.relay?.fetch("progress");
    if (stored) this.take(stored);
  }

  get(id: string): LevelProgress | undefined {
    const text = this.shelf.get(`level.${id}`);
    if (text === undefined) return undefined;
    try {
      const stored = JSON.parse(readProgress(text)) as LevelProgress;
      return { ...stored, resume: this.shelf.get(`resume.${id}`) ?? null };
    } catch {
      // Set aside, so that a new record does not write over what might be mended.
      this.shelf.set(`damaged.${id}`, text);
      return undefined;
    }
  }

  /** With this tab's own game as the one to resume, even if another tab has moved since. */
  toResume(id: string): LevelProgress | undefined {
    const [stored, own] = [this.get(id), this.tabGames.get(id)];
    if (!own || !stored?.earlier.includes(own)) return stored;
    const others = [...stored.earlier, stored.resume ?? own].filter((game) => game !== own);
    return { ...stored, earlier: others, resume: own };
  }

  /** Notes the game that this tab has opened. */
  noteOpened({ level, resume }: LevelProgress): void {
    this.tabGames.set(level.id, resume);
  }

  change(level: LevelInfo, change: Change): void {
    const { id } = level;
    this.relay?.send({ level: { level, change } });
    if ("games" in change) {
      this.tabGames.set(id, change.games.current);
      const resume = this.shelf.get(`resume.${id}`);
      if (resume !== undefined && replacesOnly(change.games, resume)) {
        this.shelf.set(`resume.${id}`, change.games.current);
        return;
      }
    }
    this.apply(level, change);
  }

  /** Removes the words that the first release stored of a pack with a passphrase. */
  conceal(levels: string[], game: string): void {
    this.relay?.send({ conceal: { levels, game } });
    for (const { level } of levels.flatMap((id) => this.get(id) ?? []))
      this.apply(level, "conceal");
  }

  /** The best first, each with how far its game got. */
  highScores(game: string, ...others: HighScore[]): [HighScore, Message][] {
    const rank = (scores: unknown[]): [HighScore, Message][] =>
      JSON.parse(rankHighScores(JSON.stringify(scores))) as [HighScore, Message][];
    try {
      return rank([...this.shelf.list(`scores.${game}`), ...others]);
    } catch {
      return rank(others);
    }
  }

  offerHighScore(game: string, title: string, score: HighScore): void {
    this.relay?.send({ highScores: { game, title, scores: [score] } });
    this.putScores({ game, title, scores: this.highScores(game, score).map(([high]) => high) });
  }

  /** The last set played first. */
  bookmarks(page = this.page): Bookmark[] {
    const isBookmark = (mark: unknown): mark is Bookmark =>
      Array.isArray(mark) && typeof mark[0] === "string" && Number.isInteger(mark[1]);
    return this.shelf.list(`bookmarks.${page}`).filter(isBookmark);
  }

  setBookmark(file: string, number: number): void {
    this.relay?.send({ bookmark: { file, number } });
    const others = this.bookmarks().filter((mark) => mark[0] !== file);
    const marks = [[file, number], ...others].slice(0, BOOKMARKS_KEPT);
    this.shelf.set(`bookmarks.${this.page}`, JSON.stringify(marks));
  }

  /** Its part of a backup. The bookmarks of other pages come after this page's. */
  contents(): Pick<Backup, "levels" | "high_scores" | "bookmarks"> {
    const { shelf } = this;
    const levels = shelf.keysAfter("level.").flatMap((id) => this.get(id) ?? []);
    levels.sort(
      (a, b) => a.level.file.localeCompare(b.level.file) || a.level.number - b.level.number,
    );
    const scoresOf = (game: string): GameScores => ({
      game,
      title: shelf.get(`title.${game}`) ?? "",
      scores: this.highScores(game).map(([high]) => high),
    });
    const marks = [this.page, ...shelf.keysAfter("bookmarks.")].flatMap((it) => this.bookmarks(it));
    return {
      levels,
      high_scores: shelf.keysAfter("scores.").map(scoresOf),
      bookmarks: marks.filter(([file], index) => marks.findIndex((it) => it[0] === file) === index),
    };
  }

  /** Stores its part of a backup, in place of what it has of the same levels and games. */
  take({ levels, high_scores, bookmarks }: Backup): void {
    for (const progress of levels) this.put(progress);
    for (const scores of high_scores) this.putScores(scores);
    this.shelf.set(`bookmarks.${this.page}`, JSON.stringify(bookmarks));
  }

  private apply(level: LevelInfo, change: Change | "conceal"): void {
    const stored = this.get(level.id);
    const texts = [JSON.stringify(level), JSON.stringify(change)] as const;
    this.put(JSON.parse(applyChange(stored && JSON.stringify(stored), ...texts)) as LevelProgress);
  }

  /** The position changes with every move, so it has a key to itself. */
  private put(progress: LevelProgress): void {
    this.shelf.set(`level.${progress.level.id}`, JSON.stringify({ ...progress, resume: null }));
    this.shelf.set(`resume.${progress.level.id}`, progress.resume);
  }

  private putScores({ game, title, scores }: GameScores): void {
    this.shelf.set(`scores.${game}`, JSON.stringify(scores));
    if (title) this.shelf.set(`title.${game}`, title);
  }
}

/** Even naming `sessionStorage` throws where storage is blocked. */
function inSession(job: (storage: Storage) => void): void {
  try {
    job(sessionStorage);
  } catch {
    // After a reload, the tab then goes on with the game that was moved last.
  }
}
