import type { KeyValueStore } from "./key-value-store";

/** Set by a backup, and removed by the next change. */
const BACKED_UP = "backed-up";
const HAS_WON = "has-won";

/** Whether the browser may clear what the page has stored, and whether that would lose anything. */
export class EvictionRisk {
  private isGranted: boolean | undefined;
  private isAsked = false;

  constructor(private readonly values: KeyValueStore) {
    void this.ask("persisted");
  }

  get needsBackup(): boolean {
    const hasWork = this.values.get(HAS_WON) !== undefined && !this.values.get(BACKED_UP);
    // Firefox keeps the storage of a file by its path, whatever it has granted.
    return hasWork && (this.isGranted === false || location.protocol === "file:");
  }

  noteWork(): void {
    if (this.values.get(BACKED_UP)) this.values.set(BACKED_UP, null);
  }

  noteBackup(): void {
    this.values.set(BACKED_UP, "yes");
  }

  /** Asks the browser to keep the storage. Returns whether this was the first win of the visit. */
  async noteWin(): Promise<boolean> {
    this.values.set(HAS_WON, "yes");
    if (this.isAsked) return false;
    this.isAsked = true;
    if (!this.isGranted) await this.ask("persist");
    return true;
  }

  /** A page that is not secure has no `storage`. */
  private async ask(question: "persist" | "persisted"): Promise<void> {
    const { storage } = navigator as Partial<Navigator>;
    const answer = await storage?.[question]().catch(() => false);
    this.isGranted = Boolean(this.isGranted) || Boolean(answer);
  }
}
