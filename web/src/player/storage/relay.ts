import type { Message } from "../../engine/types";
import type { Bookmark, Change, HighScore, LevelInfo, LevelProgress } from "../types";

type Update =
  | { level: { level: LevelInfo; change: Change } }
  | { highScore: { game: string; title: string; score: HighScore } }
  | { bookmark: { file: string; number: number } };

interface Stored {
  levels: LevelProgress[];
  highScores: Record<string, HighScore[]>;
  bookmarks: Bookmark[];
}

const RETRY_MILLISECONDS = 2000;

/** Browsers refuse a larger request that is to outlive its page. */
const KEEPALIVE_BYTES = 30_000;

/** Carries changes to the store of `estiba play --web`, in order. They wait while it is away. */
export class Relay {
  /** With the store's own reason, if it gave one. */
  onTrouble: ((cause: Message | undefined) => void) | undefined;
  onRecovery: (() => void) | undefined;
  private isInTrouble = false;
  private readonly address = `progress${location.search}`;
  private waiting: Update[] = [];
  private isSending = false;
  private sent = 0;

  constructor() {
    addEventListener("pagehide", () => {
      if (this.waiting.length > 0) void this.post(this.waiting.splice(0));
    });
  }

  /** Nothing if the answer could lack a change of ours. */
  async fetchAll(): Promise<Stored | undefined> {
    if (this.isSending) return undefined;
    const sent = this.sent;
    const response = await fetch(this.address).catch(() => undefined);
    if (!response?.ok) await this.complain(response);
    const stored = response?.ok ? ((await response.json()) as Stored) : undefined;
    return sent === this.sent ? stored : undefined;
  }

  send(update: Update): void {
    const position = (it: Update | undefined): string | undefined =>
      it && "level" in it && "resume" in it.level.change ? it.level.level.id : undefined;
    if (position(update) && position(update) === position(this.waiting.at(-1))) this.waiting.pop();
    this.waiting.push(update);
    this.sent++;
    if (!this.isSending) void this.flush();
  }

  private async flush(): Promise<void> {
    this.isSending = true;
    while (this.waiting.length > 0) {
      const updates = this.waiting.splice(0, 200);
      const response = await this.post(updates);
      if (response?.ok) continue;
      this.waiting = [...updates, ...this.waiting];
      await this.complain(response);
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
    this.isSending = false;
    if (this.isInTrouble) this.onRecovery?.();
    this.isInTrouble = false;
  }

  private post(updates: Update[]): Promise<Response | undefined> {
    const [body, headers] = [JSON.stringify(updates), { "Content-Type": "application/json" }];
    // With no referrer, a browser would send `null` for the origin.
    const options = { method: "POST", body, headers, referrerPolicy: "same-origin" } as const;
    const keepalive = body.length < KEEPALIVE_BYTES;
    return fetch(this.address, { ...options, keepalive }).catch(() => undefined);
  }

  private async complain(response: Response | undefined): Promise<void> {
    this.isInTrouble = true;
    this.onTrouble?.(response?.status === 500 ? ((await response.json()) as Message) : undefined);
  }
}
