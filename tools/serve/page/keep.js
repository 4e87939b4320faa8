/** Keeps each tab's work in the browser. A new tab starts from whatever was kept last. */
import { withStorage } from "./dom.js";

const MOST_ENTRIES = 20;

const tab =
  withStorage(() => (sessionStorage["life-fast-tab"] ??= `${Math.random()}`)) ?? `${Math.random()}`;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  database ??= answerOf(
    Object.assign(indexedDB.open("life-fast"), {
      /** @this {IDBOpenDBRequest} */
      onupgradeneeded() {
        this.result.createObjectStore("work", { keyPath: ["section", "tab"] });
      },
    }),
  );
  return (await database).transaction("work", mode).objectStore("work");
}

/** @param {IDBObjectStore} store */
async function newestFirst(store) {
  return (await answerOf(store.getAll())).sort((a, b) => b.time - a.time);
}

/** @template Work whose large parts are Blobs, which are read only when they are used */
export class Shelf {
  /** Whether leaving the page now would lose something. */
  isBehind = false;
  #section;
  #puts = 0;

  /** @param {string} section */
  constructor(section) {
    this.#section = section;
    addEventListener("beforeunload", (event) => {
      if (this.isBehind || this.#puts > 0) event.preventDefault();
    });
  }

  /** @returns {Promise<Work | undefined>} */
  async recall() {
    const entries = await openStore("readonly").then(newestFirst, () => []);
    const own = entries.filter(({ section }) => section === this.#section);
    const found = own.find((entry) => entry.tab === tab) ?? own[0];
    /* From now on it is this tab's, whatever the other one goes on to do. */
    if (found && found.tab !== tab) await this.put(found.work);
    return found?.work;
  }

  /**
   * @param {Work} work
   * @returns {Promise<boolean>} whether the browser took it
   */
  async put(work) {
    this.#puts++;
    try {
      const store = await openStore("readwrite");
      store.put({ section: this.#section, tab, time: Date.now(), work });
      for (const old of (await newestFirst(store)).slice(MOST_ENTRIES))
        store.delete([old.section, old.tab]);
      return await new Promise((resolve) => {
        store.transaction.oncomplete = () => resolve(true);
        store.transaction.onabort = () => resolve(false);
      });
    } catch {
      return false;
    } finally {
      this.#puts--;
    }
  }
}
