import { type Backup, type Imported, type KeptDraft, mergeBackups, type Message, type Source } from "#engine";
import { Durability } from "./durability";
import { Files, packed, unpacked } from "./files";
import { SiteIdentity } from "./identity";
import { Progress } from "./progress";
import { Relay } from "./relay";
import { ask } from "./server";
import { Shelf } from "./shelf";

export const DRAFT_PREFIX = "draft.";

/** Its id is in its key. */
export type StoredDraft = Omit<KeptDraft, "id">;

/** The terminal's files and folders, from a backup, so that the next backup has them too. */
const SOURCES = "sources";

/** All that the page stores: in the browser or, on this computer, in the terminal's data folder. */
export class PageStorage {
  readonly shelf = new Shelf(true);
  readonly identity = new SiteIdentity(this.shelf);
  readonly relay: Relay | undefined;
  readonly progress: Progress;
  readonly files: Files;
  /** Absent where the browser holds nothing that matters. */
  readonly durability: Durability | undefined;

  constructor(page: string, isLocal: boolean) {
    this.relay = isLocal ? new Relay() : undefined;
    this.progress = new Progress(isLocal ? new Shelf(false) : this.shelf, page, this.relay);
    this.files = new Files(page, this.relay);
    this.durability = isLocal ? undefined : new Durability(this.shelf);
  }

  /** Where the data folder is out of reach, it is what the page itself has. */
  async backup(): Promise<Required<Backup>> {
    await this.relay?.settled();
    const whole = await this.relay?.fetch("backup");
    if (whole) return whole;
    const files = (await this.files.all(true)).map(packed);
    // Merging gives each file of several pages a name of its own.
    return mergeBackups(this.contents([]), { files })[0];
  }

  /** Returns the counts of what it has added, or else why the data folder has not taken it. */
  async restore(offered: Backup): Promise<Imported | { cause: Message | undefined }> {
    if (this.relay) {
      await this.relay.settled();
      const reply = await ask<Imported>("backup", "POST", offered);
      await this.progress.pull();
      return "answer" in reply ? reply.answer : reply;
    }
    const known = (await this.files.all()).map(packed);
    // Nothing is awaited between reading the shelf and writing it, so no move comes between.
    const before = { ...this.contents(known), bookmarks: this.progress.bookmarks() };
    const [after, imported] = mergeBackups(before, offered);
    this.progress.take(after);
    this.identity.take(after.identities);
    this.shelf.set(SOURCES, after.sources.length > 0 ? JSON.stringify(after.sources) : null);
    for (const { id, ...draft } of after.drafts.slice(before.drafts.length))
      this.shelf.set(DRAFT_PREFIX + id, JSON.stringify(draft));
    for (const [index, file] of after.files.entries())
      if (file.symbols !== known[index]?.symbols) await this.files.put(unpacked(file));
    return imported;
  }

  private contents(files: Required<Backup>["files"]): Required<Backup> {
    const { shelf } = this;
    const drafts = shelf.keysAfter(DRAFT_PREFIX).flatMap((id) => {
      const draft = shelf.parsed(DRAFT_PREFIX + id) as StoredDraft | null | undefined;
      return typeof draft?.set === "string" ? { ...draft, id } : [];
    });
    const [sources, identities] = [shelf.list(SOURCES) as Source[], this.identity.all()];
    return { ...this.progress.contents(), sources, files, drafts, identities };
  }
}
