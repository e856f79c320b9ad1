// What is being edited, kept in the browser after every change.

import { Shelf } from "../player/storage/shelf";
import type { Worktop } from "./worktop";

export interface KeptDraft {
  title: string;
  count: number;
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
  /** The engine's own form of the set. */
  set: string;
  /** For unsaved changes to a file: its name, and the version that they were made to. */
  file?: string;
  base?: string;
}

const PREFIX = "draft.";
const DELAY = 400;

export class Draft {
  private readonly shelf = new Shelf(true);
  private pending: Worktop | undefined;
  private timer: number | undefined;

  constructor(public id: string = newId()) {}

  /** Those of a file, or else those of none, the latest first. */
  static all(file?: string): [Draft, KeptDraft][] {
    const ids = new Shelf(true).keysAfter(PREFIX);
    const kept = ids.flatMap((id): [Draft, KeptDraft][] => {
      const draft = new Draft(id);
      const { kept } = draft;
      return kept && kept.file === file ? [[draft, kept]] : [];
    });
    return kept.sort((a, b) => b[1].time - a[1].time);
  }

  get kept(): KeptDraft | undefined {
    const kept = this.shelf.parsed(PREFIX + this.id) as KeptDraft | undefined;
    return typeof kept?.set === "string" ? kept : undefined;
  }

  keepSoon(desk: Worktop): void {
    this.pending = desk;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.keepNow(), DELAY);
  }

  keepNow(): void {
    const desk = this.pending;
    this.pending = undefined;
    if (!desk) return;
    const { frame, file, bench, app } = desk;
    if (file && !file.isUnsaved) {
      this.forget();
    } else if (file || frame.history.includes(true) || this.kept) {
      const { title, count } = frame;
      const origin = { file: file?.name, base: file?.version };
      const kept = { title, count, time: Date.now(), set: bench.draft(), ...origin };
      this.shelf.onRefusal = () => desk.tell(app.words.say("editor.draft-not-kept"), "alarm");
      this.shelf.set(PREFIX + this.id, JSON.stringify(kept));
      if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    }
  }

  get fragment(): string {
    return `#edit=${this.id}`;
  }

  /** If another tab has changed this draft, this one goes on as a copy, so that neither is lost. */
  noteStorage({ key }: StorageEvent, desk: Worktop): void {
    if (!key?.endsWith(PREFIX + this.id)) return;
    this.id = newId();
    if (location.hash.startsWith("#edit")) history.replaceState(null, "", this.fragment);
    this.keepSoon(desk);
  }

  forget(): void {
    this.shelf.set(PREFIX + this.id, null);
  }
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (it) => it.toString(36)).join("");
}
