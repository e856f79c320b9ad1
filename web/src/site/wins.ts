// Sending the player's own wins: at once, or else when there is a nickname and a connection.

import type { App } from "../player/app";
import { type Api, type Ranks, Refusal } from "./api";

/** For each level that was won on this site, what was last sent of it, and under which nickname. */
const SENT = "site.sent.";
const RETRY_MILLISECONDS = 60_000;
/** The site has no such level, or takes no such score. */
const FINAL = [404, 413, 422];

export class Wins {
  private timer: number | undefined;
  private isSending = false;

  constructor(
    private readonly app: App,
    private readonly api: Api,
  ) {
    addEventListener("online", () => void this.sendWaiting());
  }

  movesOf(level: string): string[] {
    const { moves, pushes, run } = this.app.progress.records(level);
    return [...new Set([moves?.lurd, pushes?.lurd, run?.run].filter((win) => win !== undefined))];
  }

  /** Notes that a level is the site's, so that its wins are sent from any of the site's pages. */
  noteWon(level: string): void {
    const { values } = this.app.storage;
    if (values.get(SENT + level) === undefined) values.set(SENT + level, "");
  }

  /** Sends a level's records, and a new win that may be none. Throws if any has not arrived. */
  async send(level: string, win?: string): Promise<Ranks | undefined> {
    const mark = this.sentKey(level);
    let ranks: Ranks | undefined;
    try {
      for (const moves of new Set([...this.movesOf(level), ...(win ? [win] : [])])) {
        // A record of another seed is refused, which must not hold up the others.
        ranks = await this.api.submitScore(level, moves).catch((thrown: unknown) => {
          if (moves === win || !isFinal(thrown)) throw thrown;
          return ranks;
        });
      }
    } catch (thrown) {
      if (!isFinal(thrown)) this.retryLater();
      throw thrown;
    }
    this.app.storage.values.set(SENT + level, mark);
    return ranks;
  }

  /** The wins of this page's set, and those made on the site's other pages. No other level is told. */
  async sendWaiting(): Promise<void> {
    const { player, storage, content } = this.app;
    if (this.isSending || !this.api.hasNickname) return;
    this.isSending = true;
    const own = content.isSite ? player.sets().filter((set) => set.key !== undefined) : [];
    const ofPage = own.flatMap((set) => set.ids);
    try {
      for (const level of new Set([...ofPage, ...storage.values.keysAfter(SENT)])) {
        const isSent = (): boolean => storage.values.get(SENT + level) === this.sentKey(level);
        if (this.movesOf(level).length > 0 && !isSent()) await this.send(level);
      }
    } catch {
      // They are tried again later.
    }
    this.isSending = false;
  }

  private sentKey(level: string): string {
    const { moves, pushes, run } = this.app.progress.records(level);
    const [player] = this.app.storage.identity.token?.split(".") ?? [];
    const ofBoxes = [moves, pushes].flatMap((win) => [win?.moves, win?.pushes]);
    return [player, ...ofBoxes, run?.points, run?.moves].join();
  }

  private retryLater(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.sendWaiting(), RETRY_MILLISECONDS);
  }
}

function isFinal(thrown: unknown): boolean {
  return thrown instanceof Refusal && FINAL.includes(thrown.status);
}
