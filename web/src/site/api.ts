import type { AcceptedScore, Account, ApiError, Rankings } from "#engine";
import type { App } from "../player/app";

const UNAUTHORIZED = 401;

export type Ranks = AcceptedScore["ranks"];

/** In the site's own words. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** The site's routes for nicknames and scores. A refusal is thrown. */
export class Api {
  constructor(private readonly app: App) {}

  get hasNickname(): boolean {
    return this.app.storage.identity.token !== undefined;
  }

  async rankings(level: string): Promise<Rankings> {
    const rankings = await this.ask<Rankings>("GET", `levels/${level}/scores`);
    // The owner has removed the nickname.
    if (rankings.nickname === null) this.app.storage.identity.drop();
    return rankings;
  }

  async submitScore(level: string, moves: string): Promise<Ranks> {
    return (await this.ask<AcceptedScore>("POST", `levels/${level}/scores`, { solution: moves }))
      .ranks;
  }

  async nicknameOf(token: string): Promise<string> {
    return (await this.ask<Account>("GET", "players/me", undefined, token)).nickname;
  }

  async takeNickname(nickname: string): Promise<void> {
    if (this.hasNickname) {
      await this.ask("PUT", "players/me", { nickname });
    } else {
      const { token } = await this.ask<Required<Account>>("POST", "players", { nickname });
      this.app.storage.identity.adopt(token);
      this.app.storage.evictionRisk?.noteWork();
    }
  }

  private async ask<Answer>(
    method: string,
    path: string,
    fields?: object,
    token = this.app.storage.identity.token,
  ): Promise<Answer> {
    const { words, storage } = this.app;
    const headers = {
      "Accept-Language": words.code,
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    const body = fields ? JSON.stringify(fields) : null;
    const response = await fetch(`/api/v1/${path}`, { method, headers, body }).catch(() => null);
    const answer: unknown = await response?.json().catch(() => null);
    if (!response || !answer) throw new Error(words.say("site.no-connection"));
    if (response.status === UNAUTHORIZED && token === storage.identity.token)
      storage.identity.drop();
    if (!response.ok) throw new Refusal((answer as ApiError).message, response.status);
    return answer as Answer;
  }
}

export function causeOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
