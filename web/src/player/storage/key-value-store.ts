/** The number is the version of all that the page stores. Another version's keys are left alone. */
const PREFIX = "estiba.1.";

/** Text by key. What the browser will not keep lasts until the page is closed. */
export class KeyValueStore {
  onRefusal: (() => void) | undefined;
  /** Null stands for a key that was removed. */
  private readonly memory = new Map<string, string | null>();

  constructor(private readonly isLasting: boolean) {}

  get(key: string): string | undefined {
    if (this.memory.has(key)) return this.memory.get(key) ?? undefined;
    return this.ask((storage) => storage.getItem(PREFIX + key)) ?? undefined;
  }

  /** Undefined where the text is not JSON. */
  parsed(key: string): unknown {
    try {
      return JSON.parse(this.get(key) ?? "");
    } catch {
      return undefined;
    }
  }

  /** Empty where the text is not a list. */
  list(key: string): unknown[] {
    const stored = this.parsed(key);
    return Array.isArray(stored) ? stored : [];
  }

  set(key: string, text: string | null): void {
    const isKept = this.ask((storage) => {
      if (text === null) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, text);
      return true;
    });
    if (isKept) this.memory.delete(key);
    else this.memory.set(key, text);
    if (!isKept && this.isLasting) this.onRefusal?.();
  }

  /** What follows `start` in each key that begins with it. */
  keysAfter(start: string): string[] {
    const stored = this.ask((storage) => Object.keys(storage)) ?? [];
    const own = stored
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
    const keys = [...new Set([...own, ...this.memory.keys()])];
    return keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  }

  /** Even naming `localStorage` throws where storage is blocked. */
  private ask<Result>(job: (storage: Storage) => Result): Result | undefined {
    try {
      return this.isLasting ? job(localStorage) : undefined;
    } catch {
      return undefined;
    }
  }
}
