// Access to IndexedDB. Each address of the page has one database, which all its tabs share.

export const DATABASE_NAME = `tiltyard ${location.pathname.replace(/index\.html$/, "")}`;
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
 * Returns the keys and values of the records in `range`, or of all records.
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
 * Runs `work` in a transaction. The promise is rejected if storage is full or blocked.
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
  // Abort on an error, so that a partial change is never committed.
  working.catch(() => transaction.abort()).catch(() => {});
  const [result] = await Promise.all([working, committed]);
  return result;
}

async function connect() {
  const request = indexedDB.open(DATABASE_NAME, 1);
  request.onupgradeneeded = () => {
    for (const name of STORES) request.result.createObjectStore(name);
  };
  return resultOf(request);
}

/**
 * Opens a channel to the other tabs. Firefox refuses this if cookies are blocked, but then the tabs
 * share no storage either.
 * @param {string} name
 */
export function channelToTabs(name) {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}
