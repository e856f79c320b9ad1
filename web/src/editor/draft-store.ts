import type { Content, Message } from "#engine";
import { KeyValueStore } from "../player/storage/key-value-store";
import { DRAFT_PREFIX, type StoredDraft } from "../player/storage/storage";
import { callServer } from "../player/storage/server";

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
  private readonly values = new KeyValueStore(true);
  /** Null stands for a draft to delete. */
  private readonly unsent = new Map<string, StoredDraft | null>();
  private sending: Promise<void> | undefined;

  constructor(private readonly content: Content) {
    this.values.onRefusal = () => {
      if (!content.isLocal) this.onTrouble?.("no-room");
    };
  }

  /** The drafts of no file and of this page's file, the latest first. */
  async all(): Promise<[id: string, StoredDraft][]> {
    const reply = this.content.isLocal
      ? await callServer<Record<string, StoredDraft>>("drafts")
      : undefined;
    const all = new Map(Object.entries(reply && "answer" in reply ? reply.answer : {}));
    for (const id of this.values.keysAfter(DRAFT_PREFIX)) {
      const kept = this.values.parsed(DRAFT_PREFIX + id) as StoredDraft | undefined;
      const isOfOtherFile = kept?.path !== undefined && kept.path !== this.content.editedPath;
      if (!kept || (isOfOtherFile && this.content.isLocal)) continue;
      if (kept.time >= (all.get(id)?.time ?? 0)) all.set(id, kept);
      if (this.content.isLocal) this.set(id, all.get(id) ?? null);
    }
    const isWhole = ([id, kept]: [string, StoredDraft]): boolean =>
      typeof kept.set === "string" && this.unsent.get(id) !== null;
    return [...all].filter(isWhole).sort((a, b) => b[1].time - a[1].time);
  }

  set(id: string, kept: StoredDraft | null): void {
    this.values.set(DRAFT_PREFIX + id, kept && JSON.stringify(kept));
    this.onChange?.();
    if (!this.content.isLocal) return;
    this.unsent.set(id, kept);
    this.sending ??= this.send();
  }

  private async send(): Promise<void> {
    for (let [next] = this.unsent; next; [next] = this.unsent) {
      const [id, kept] = next;
      const reply = await callServer(`drafts/${id}`, kept ? "PUT" : "DELETE", kept ?? undefined);
      if ("cause" in reply) {
        this.isInTrouble = true;
        this.onTrouble?.(reply.cause ?? "no-server");
        await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
      } else if (this.unsent.get(id) === kept) {
        this.unsent.delete(id);
        // Another tab may have put a later one there.
        const stored = this.values.parsed(DRAFT_PREFIX + id) as StoredDraft | undefined;
        if (stored?.time === kept?.time) this.values.set(DRAFT_PREFIX + id, null);
      }
    }
    if (this.isInTrouble) this.onRecovery?.();
    [this.sending, this.isInTrouble] = [undefined, false];
  }
}
