// The files that the player has opened, as they came: a sealed pack stays sealed.

export interface KeptFile {
  page: string;
  kind: "set" | "skin";
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** Those that the player named for its boards. */
  symbols?: string;
}

const STORE = "files";

/** Nothing waits longer for a database that is blocked. */
const PATIENCE_MILLISECONDS = 3000;

export async function keptFiles(page: string): Promise<KeptFile[]> {
  const range = (): IDBKeyRange => IDBKeyRange.bound([page], [page, []]);
  const files = request("readonly", (store) => store.getAll(range()) as IDBRequest<KeptFile[]>);
  return (await patiently(files)) ?? [];
}

export async function keepFile(file: KeptFile): Promise<void> {
  await patiently(request("readwrite", (store) => store.put(file)));
}

export async function forgetFile(
  page: string,
  kind: KeptFile["kind"],
  name: string,
): Promise<void> {
  await request("readwrite", (store) => store.delete([page, kind, name]));
}

function patiently<Result>(answer: Promise<Result>): Promise<Result | undefined> {
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  return Promise.race([answer, late]);
}

/** Nothing where storage is blocked or full. */
async function request<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result | undefined> {
  try {
    const opening = indexedDB.open("estiba", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore(STORE, { keyPath: ["page", "kind", "name"] });
    };
    const database = await outcome(opening);
    const transaction = database.transaction(STORE, mode);
    const asked = ask(transaction.objectStore(STORE));
    database.close();
    // A reload undoes a write that has succeeded but is not yet committed.
    await new Promise((resolve, reject) => {
      [transaction.oncomplete, transaction.onabort] = [resolve, reject];
    });
    return asked.result;
  } catch {
    return undefined;
  }
}

function outcome<Result>(asked: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    asked.onsuccess = () => resolve(asked.result);
    asked.onerror = () => reject(new Error(asked.error?.message));
  });
}
