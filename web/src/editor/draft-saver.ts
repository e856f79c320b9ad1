// What is being edited, kept after every change.

import { DRAFT_PREFIX } from "../player/storage/storage";
import type { DraftStore } from "./draft-store";
import type { EditSession } from "./session";

/** In milliseconds. Keeping a set takes longer the more levels it has, so a large one waits. */
const LONGEST_DELAY = 400;

export class DraftSaver {
  private pending: EditSession | undefined;
  private timer: number | undefined;
  private isKept: boolean;
  private id: string;

  /** With an id, it goes on with one that is kept. */
  constructor(
    readonly store: DraftStore,
    id?: string,
  ) {
    [this.id, this.isKept] = [id ?? newId(), id !== undefined];
  }

  get fragment(): string {
    return `#edit=${this.id}`;
  }

  keepSoon(session: EditSession): void {
    this.pending = session;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.keepNow(), Math.min(session.frame.count, LONGEST_DELAY));
  }

  keepNow(): void {
    const session = this.pending;
    this.pending = undefined;
    if (!session) return;
    const { frame, file, editor, app } = session;
    if (file && !file.isUnsaved) {
      if (this.isKept) this.store.set(this.id, null);
      this.isKept = false;
    } else if (file || frame.history.includes(true) || this.isKept) {
      const { title, count } = frame;
      const path = (file && app.content.editedPath) ?? undefined;
      const origin = { file: file?.name, path, base: file?.version };
      this.isKept = true;
      this.store.set(this.id, { title, count, time: Date.now(), set: editor.draft(), ...origin });
      if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    }
  }

  /** If another tab has changed this draft, this one goes on as a copy, so that neither is lost. */
  noteStorage({ key }: StorageEvent, session: EditSession): void {
    if (!key?.endsWith(DRAFT_PREFIX + this.id)) return;
    this.id = newId();
    if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    this.keepSoon(session);
  }
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (it) => it.toString(36)).join("");
}
