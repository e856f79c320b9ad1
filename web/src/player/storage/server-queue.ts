import { type Backup, type Message, replacesOnly, type Update } from "#engine";
import { callServer } from "./server";

const RETRY_MILLISECONDS = 2000;
const MOST_AT_ONCE = 200;

/** Carries changes to the store of `estiba play --web`, in order. They wait while it is away. */
export class ServerQueue {
  /** With the store's own reason, if it gave one. */
  onTrouble: ((cause: Message | undefined) => void) | undefined;
  onRecovery: (() => void) | undefined;
  private isInTrouble = false;
  private waiting: Update[] = [];
  private isSending = false;
  private sent = 0;
  private listeners: (() => void)[] = [];

  constructor() {
    addEventListener("pagehide", () => {
      if (this.waiting.length > 0) void callServer("progress", "POST", this.waiting.splice(0));
    });
  }

  /** Whether changes are on their way to a store that answers. */
  get isBusy(): boolean {
    return this.isSending && !this.isInTrouble;
  }

  /** Resolves once all changes are on disk, or the player has been told that they cannot be. */
  settled(): Promise<void> {
    return new Promise((resolve) => (this.isBusy ? this.listeners.push(resolve) : resolve()));
  }

  /** Nothing if the answer could lack a change of ours. */
  async fetch(part: "progress" | "backup"): Promise<Required<Backup> | undefined> {
    if (this.isSending) return undefined;
    const [sent, reply] = [this.sent, await callServer<Required<Backup>>(part)];
    if ("cause" in reply) this.complain(reply.cause);
    else if (this.isInTrouble && this.sent === sent) void this.flush();
    return "answer" in reply && sent === this.sent ? reply.answer : undefined;
  }

  send(update: Update): void {
    if (!absorb(this.waiting.at(-1), update)) this.waiting.push(update);
    this.sent++;
    if (!this.isSending) void this.flush();
  }

  private async flush(): Promise<void> {
    this.isSending = true;
    while (this.waiting.length > 0) {
      const updates = this.waiting.splice(0, MOST_AT_ONCE);
      const reply = await callServer("progress", "POST", updates);
      if ("answer" in reply) continue;
      this.waiting = [...updates, ...this.waiting];
      this.complain(reply.cause);
      await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
    }
    if (this.isInTrouble) this.onRecovery?.();
    this.isSending = this.isInTrouble = false;
    for (const tell of this.listeners.splice(0)) tell();
  }

  private complain(cause: Message | undefined): void {
    this.isInTrouble = true;
    this.onTrouble?.(cause);
    for (const tell of this.listeners.splice(0)) tell();
  }
}

/** Makes `last` do the work of both, if `next` only goes on with its game. */
function absorb(last: Update | undefined, next: Update): boolean {
  if (!last || !("level" in last) || !("level" in next)) return false;
  const [before, after] = [last.level.change, next.level.change];
  if (typeof before === "string" || typeof after === "string") return false;
  if (last.level.level.id !== next.level.level.id) return false;
  if (!("games" in before) || !("games" in after) || before.games.current === null) return false;
  if (!replacesOnly(after.games, before.games.current)) return false;
  last.level.change = { games: { ...before.games, current: after.games.current } };
  return true;
}
