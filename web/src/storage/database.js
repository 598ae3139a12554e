// IndexedDB, with promises. It knows the tables, and nothing of what they hold.

const NAME = "outflank";

/**
 * Each step takes the database to the next version. Released steps never change: add one.
 * @type {((database: IDBDatabase) => void)[]}
 */
const UPGRADES = [
  (database) => {
    const games = database.createObjectStore("games", { keyPath: "id" });
    games.createIndex("updated", "updated");
    games.createIndex("moves", "game.moves");
    database.createObjectStore("reviews", { keyPath: "key" });
    database.createObjectStore("files", { keyPath: "id" }).createIndex("opened", "opened");
  },
  (database) => {
    database.createObjectStore("repertoires", { keyPath: "color" });
    const journal = database.createObjectStore("journal", { autoIncrement: true });
    journal.createIndex("event", ["kind", "position", "time"]);
  },
];

/** @typedef {"games" | "reviews" | "files" | "repertoires" | "journal"} Table */

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;

  /**
   * @template T
   * @param {Table} table
   * @param {(rows: IDBObjectStore) => Promise<T>} work  It may wait only for its own requests.
   */
  read(table, work) {
    return this.#transact(table, "readonly", work);
  }

  /**
   * Does all of `work` or none of it, while no other tab can write to the table.
   * @template T
   * @param {Table} table
   * @param {(rows: IDBObjectStore) => Promise<T>} work  It may wait only for its own requests.
   */
  write(table, work) {
    return this.#transact(table, "readwrite", work);
  }

  /**
   * @template T
   * @param {Table} table
   * @param {IDBTransactionMode} mode
   * @param {(rows: IDBObjectStore) => Promise<T>} work
   */
  async #transact(table, mode, work) {
    this.#connection ??= this.#connect();
    const transaction = (await this.#connection).transaction(table, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const worked = work(transaction.objectStore(table)).catch((error) => {
      // After a failed request the browser has aborted it already.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [outcome, commit] = await Promise.allSettled([worked, ended]);
    if (outcome.status === "rejected") throw outcome.reason;
    if (commit.status === "rejected") throw commit.reason;
    return outcome.value;
  }

  async #connect() {
    const request = indexedDB.open(NAME, UPGRADES.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const upgrade of UPGRADES.slice(oldVersion)) upgrade(request.result);
    };
    const database = await result(request);
    // Close the connection for another tab's upgrade, and forget it if the browser closes it.
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#connection = undefined;
    };
    return database;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * The rows of an index, from its greatest key down.
 * @param {IDBIndex} index
 */
export async function* descending(index) {
  const request = index.openCursor(null, "prev");
  for (let cursor = await result(request); cursor; cursor = await result(request)) {
    yield cursor.value;
    cursor.continue();
  }
}
