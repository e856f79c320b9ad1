// What is being edited, kept after every change.

import { DRAFT_PREFIX } from "../player/types";
import type { DraftStore } from "./draft-store";
import type { Worktop } from "./worktop";

/** In milliseconds. Keeping a set takes longer the more levels it has, so a large one waits. */
const LONGEST_DELAY = 400;

export class Draft {
  private pending: Worktop | undefined;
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

  keepSoon(desk: Worktop): void {
    this.pending = desk;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.keepNow(), Math.min(desk.frame.count, LONGEST_DELAY));
  }

  keepNow(): void {
    const desk = this.pending;
    this.pending = undefined;
    if (!desk) return;
    const { frame, file, bench, app } = desk;
    if (file && !file.isUnsaved) {
      if (this.isKept) this.store.set(this.id, null);
      this.isKept = false;
    } else if (file || frame.history.includes(true) || this.isKept) {
      const { title, count } = frame;
      const path = (file && app.content.editedPath) ?? undefined;
      const origin = { file: file?.name, path, base: file?.version };
      this.isKept = true;
      this.store.set(this.id, { title, count, time: Date.now(), set: bench.draft(), ...origin });
      if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    }
  }

  /** If another tab has changed this draft, this one goes on as a copy, so that neither is lost. */
  noteStorage({ key }: StorageEvent, desk: Worktop): void {
    if (!key?.endsWith(DRAFT_PREFIX + this.id)) return;
    this.id = newId();
    if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    this.keepSoon(desk);
  }
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (it) => it.toString(36)).join("");
}
