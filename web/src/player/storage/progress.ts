import { applyChange, exportProgress, rankHighScores } from "#engine";
import type { Message } from "../../engine/types";
import type { Bookmark, Change, HighScore, Imported, LevelInfo, LevelProgress } from "../types";
import type { Relay } from "./relay";
import type { Shelf } from "./shelf";

const BOOKMARKS_KEPT = 200;

/**
 * The player's progress, by level identity. Every change is made to what is stored at that moment,
 * under a key of that level's own, so two tabs do not erase each other's.
 */
export class Progress {
  /** `page` keeps the bookmarks of different pages apart. */
  constructor(
    private readonly shelf: Shelf,
    private readonly page: string,
    private readonly relay?: Relay,
  ) {}

  isSolved(id: string | null | undefined): boolean {
    const progress = id ? this.get(id) : undefined;
    return Boolean(progress && (progress.solutions.length > 0 || progress.run));
  }

  /** Takes over what the terminal's store holds. */
  async pull(): Promise<void> {
    const stored = await this.relay?.fetchAll();
    if (!stored) return;
    for (const progress of stored.levels) this.put(progress);
    for (const [game, scores] of Object.entries(stored.highScores)) {
      this.shelf.set(`scores.${game}`, JSON.stringify(scores));
    }
    this.shelf.set(`bookmarks.${this.page}`, JSON.stringify(stored.bookmarks));
  }

  get(id: string): LevelProgress | undefined {
    const [key, resume] = [`level.${id}`, this.shelf.get(`resume.${id}`) ?? null];
    const text = this.shelf.get(key);
    if (text === undefined) return undefined;
    try {
      const stored = JSON.parse(text) as LevelProgress;
      // The engine vouches for the shape.
      applyChange(text, JSON.stringify(stored.level), JSON.stringify({ resume }));
      return { ...stored, resume };
    } catch {
      // Set aside, so that a new record does not write over what might be mended.
      this.shelf.set(`damaged.${id}`, text);
      return undefined;
    }
  }

  change(level: LevelInfo, change: Change): Imported | undefined {
    this.relay?.send({ level: { level, change } });
    if ("resume" in change && this.shelf.get(`level.${level.id}`) !== undefined) {
      this.shelf.set(`resume.${level.id}`, change.resume);
      return undefined;
    }
    const stored = this.get(level.id);
    const result = applyChange(
      stored && JSON.stringify(stored),
      JSON.stringify(level),
      JSON.stringify(change),
    );
    const [progress, imported] = JSON.parse(result) as [LevelProgress, Imported];
    this.put(progress);
    return imported;
  }

  /** As SOK, with how many levels that holds, and how many solved ones it cannot. */
  export(): [text: string, count: number, leftOut: number] {
    const levels = this.shelf.keysAfter("level.").flatMap((id) => this.get(id) ?? []);
    levels.sort(
      (a, b) => a.level.file.localeCompare(b.level.file) || a.level.number - b.level.number,
    );
    return JSON.parse(exportProgress(JSON.stringify(levels))) as [string, number, number];
  }

  /** The best first, each with how far its game got. */
  highScores(game: string, ...others: HighScore[]): [HighScore, Message][] {
    const rank = (scores: unknown[]): [HighScore, Message][] =>
      JSON.parse(rankHighScores(JSON.stringify(scores))) as [HighScore, Message][];
    try {
      return rank([...this.list(`scores.${game}`), ...others]);
    } catch {
      return rank(others);
    }
  }

  offerHighScore(game: string, title: string, score: HighScore): void {
    this.relay?.send({ highScore: { game, title, score } });
    const kept = this.highScores(game, score).map(([high]) => high);
    this.shelf.set(`scores.${game}`, JSON.stringify(kept));
  }

  /** The last set played first. */
  bookmarks(): Bookmark[] {
    return this.list(`bookmarks.${this.page}`).filter((mark): mark is Bookmark =>
      Array.isArray(mark),
    );
  }

  setBookmark(file: string, number: number): void {
    this.relay?.send({ bookmark: { file, number } });
    const others = this.bookmarks().filter((mark) => mark[0] !== file);
    const marks = [[file, number], ...others].slice(0, BOOKMARKS_KEPT);
    this.shelf.set(`bookmarks.${this.page}`, JSON.stringify(marks));
  }

  /** The position changes with every move, so it has a key to itself. */
  private put(progress: LevelProgress): void {
    this.shelf.set(`level.${progress.level.id}`, JSON.stringify({ ...progress, resume: null }));
    this.shelf.set(`resume.${progress.level.id}`, progress.resume);
  }

  private list(key: string): unknown[] {
    const stored = this.shelf.parsed(key);
    return Array.isArray(stored) ? stored : [];
  }
}
