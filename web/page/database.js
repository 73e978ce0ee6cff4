// The browser's IndexedDB. Each copy of the page has a database, which its tabs share.

export const NAME = `tiltyard ${location.pathname.replace(/index\.html$/, "")}`;
const STORES = ["files", "state"];

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The records in `range`, or all of them, by their keys.
 * @param {IDBObjectStore} store
 * @param {IDBKeyRange} [range]
 * @returns {Promise<[string, any][]>}
 */
export async function entriesOf(store, range) {
  const keys = resultOf(store.getAllKeys(range));
  const values = await resultOf(store.getAll(range));
  return (await keys).map((key, index) => [String(key), values[index]]);
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/**
 * Runs `work` in a transaction. It fails if storage is full or refused.
 *
 * A browser may close the connection at any time, as iOS does in a background tab. So after a
 * failure, `work` is run once more on a new connection.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, state: IDBObjectStore) => Promise<T>} work
 */
export async function transact(mode, work) {
  const first = (connection ??= connect());
  try {
    return await attempt(await first, mode, work);
  } catch (error) {
    if (isFull(error)) throw error;
    if (connection === first) connection = connect();
    return attempt(await connection, mode, work);
  }
}

/**
 * @template T
 * @param {IDBDatabase} database
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, state: IDBObjectStore) => Promise<T>} work
 */
async function attempt(database, mode, work) {
  const transaction = database.transaction(STORES, mode);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("files"), transaction.objectStore("state"));
  // Half of the changes must not be committed.
  working.catch(() => transaction.abort()).catch(() => {});
  const [result] = await Promise.all([working, committed]);
  return result;
}

async function connect() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name);
  };
  return resultOf(request);
}

/**
 * A channel to the other tabs. Firefox refuses one where cookies are blocked, and then there is no
 * shared storage either.
 * @param {string} name
 */
export function channelToTabs(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}
