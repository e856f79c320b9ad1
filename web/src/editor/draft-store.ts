import type { Message } from "../engine/types";
import { Shelf } from "../player/storage/shelf";
import { type Content, DRAFT_PREFIX, type KeptDraft } from "../player/types";
import { ask } from "../player/storage/server";

const RETRY_MILLISECONDS = 1000;

/**
 * Drafts by their ids. A page from this computer keeps them in the program's data folder, and in
 * the browser only until they have arrived there. Any other keeps them in the browser.
 */
export class DraftStore {
  /** Told when a draft is in no safe place, and when all are again. */
  onTrouble: ((cause: Message | "no-server" | "no-room") => void) | undefined;
  onRecovery: (() => void) | undefined;
  onChange: (() => void) | undefined;
  isInTrouble = false;
  private readonly shelf = new Shelf(true);
  /** Null stands for a draft to delete. */
  private readonly unsent = new Map<string, KeptDraft | null>();
  private sending: Promise<void> | undefined;

  constructor(private readonly content: Content) {
    this.shelf.onRefusal = () => {
      if (!content.isLocal) this.onTrouble?.("no-room");
    };
  }

  /** Those of no file and those of this page's, the latest first. */
  async all(): Promise<[id: string, KeptDraft][]> {
    const reply = this.content.isLocal ? await ask<Record<string, KeptDraft>>("drafts") : undefined;
    const all = new Map(Object.entries(reply && "answer" in reply ? reply.answer : {}));
    for (const id of this.shelf.keysAfter(DRAFT_PREFIX)) {
      const kept = this.shelf.parsed(DRAFT_PREFIX + id) as KeptDraft | undefined;
      const isOfOtherFile = kept?.path !== undefined && kept.path !== this.content.editedPath;
      if (!kept || (isOfOtherFile && this.content.isLocal)) continue;
      if (kept.time >= (all.get(id)?.time ?? 0)) all.set(id, kept);
      if (this.content.isLocal) this.set(id, all.get(id) ?? null);
    }
    const isWhole = ([id, kept]: [string, KeptDraft]): boolean =>
      typeof kept.set === "string" && this.unsent.get(id) !== null;
    return [...all].filter(isWhole).sort((a, b) => b[1].time - a[1].time);
  }

  set(id: string, kept: KeptDraft | null): void {
    this.shelf.set(DRAFT_PREFIX + id, kept && JSON.stringify(kept));
    this.onChange?.();
    if (!this.content.isLocal) return;
    this.unsent.set(id, kept);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    for (let [next] = this.unsent; next; [next] = this.unsent) {
      const [id, kept] = next;
      const reply = await ask(`drafts/${id}`, kept ? "PUT" : "DELETE", kept ?? undefined);
      if ("cause" in reply) {
        this.isInTrouble = true;
        this.onTrouble?.(reply.cause ?? "no-server");
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
      } else if (this.unsent.get(id) === kept) {
        this.unsent.delete(id);
        // Another tab may have put a later one there.
        const stored = this.shelf.parsed(DRAFT_PREFIX + id) as KeptDraft | undefined;
        if (stored?.time === kept?.time) this.shelf.set(DRAFT_PREFIX + id, null);
      }
    }
    if (this.isInTrouble) this.onRecovery?.();
    [this.sending, this.isInTrouble] = [undefined, false];
  }
}
