// What the book keeps in the browser: the lines of a progress file, and small notes.

const FOLDER = new URL("..", document.currentScript.src); // of this language's pages
const SITE = `course ${new URL("..", FOLDER).pathname}`; // one host can have several courses
const HEADER = '{"version": 1}';

const isText = (value) => typeof value === "string";
const isTruth = (value) => typeof value === "boolean";
/** The fields of `Event` in course_tools/tutor/learner/events.py. */
const FIELDS = {
  version: (value) => value === 1,
  time: (value) => typeof value === "number" && value >= 0 && value < 1e11,
  id: isText,
  variant: Number.isInteger,
  passed: isTruth,
  mistake: (value) => value === null || isText(value),
  hints: Number.isInteger,
  saw_solution: isTruth,
  headline: (value) => value !== undefined,
};

const now = () => Date.now() / 1000;
const isEvent = (data) => Object.entries(FIELDS).every(([name, fits]) => fits(data?.[name]));
const eventsIn = (lines) => lines.map(parsed).filter(isEvent);

/** Appends `more(stored)`. It is one transaction, so another tab's lines are never lost. */
const appendToStore = (more) =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(SITE);
    opening.onerror = reject;
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("lines", { autoIncrement: true });
    opening.onsuccess = () => {
      const store = opening.result.transaction("lines", "readwrite").objectStore("lines");
      store.transaction.onabort = reject;
      store.getAll().onsuccess = ({ target: { result: stored } }) => {
        const added = more(stored);
        for (const line of added) store.add(line);
        store.transaction.oncomplete = () => resolve([...stored, ...added]);
      };
      opening.result.close(); // once the transaction is over
    };
  });

/** Tells of each change with the event "remembered". Where nothing can be stored, it lasts for the page. */
const memory = {
  lines: [],
  events: [],
  isSaved: true,
  settled: Promise.resolve(), // all that was asked for so far is in `events`
  unsavedLines: [],
  unsavedNotes: new Map(),

  /** A note has a key of its own, so two tabs only ever replace the same answer or place. */
  note(key) {
    if (this.unsavedNotes.has(key)) return this.unsavedNotes.get(key);
    try {
      return JSON.parse(localStorage.getItem(`${SITE} ${key}`));
    } catch {
      return null;
    }
  },

  keep(key, value) {
    try {
      localStorage.setItem(`${SITE} ${key}`, JSON.stringify(value));
      this.unsavedNotes.delete(key);
    } catch {
      this.unsavedNotes.set(key, value);
    }
  },

  /** Appends `more(lines)`, and resolves to their number. */
  append(more) {
    const step = async () => {
      let added;
      try {
        this.lines = await appendToStore((stored) => {
          added = more([...stored, ...this.unsavedLines]);
          return [...this.unsavedLines, ...added];
        });
        [this.unsavedLines, this.isSaved] = [[], true];
      } catch {
        added = more(this.lines);
        this.lines = [...this.lines, ...added];
        [this.unsavedLines, this.isSaved] = [[...this.unsavedLines, ...added], false];
      }
      this.events = eventsIn(this.lines);
      if (added.length) this.keep("changed", Math.random()); // the other tabs hear of it
      dispatchEvent(new Event("remembered"));
      return added.length;
    };
    return (this.settled = this.settled.then(step));
  },

  refresh: () => memory.append(() => []),

  record(id, outcome) {
    if (!this.lines.length) navigator.storage?.persist?.();
    const plain = {
      variant: 0,
      passed: false,
      mistake: null,
      hints: 0,
      saw_solution: false,
      headline: null,
    };
    const line = JSON.stringify({ version: 1, time: now(), id, ...plain, ...outcome });
    return this.append(() => [line]);
  },

  asFile: () => [HEADER, ...memory.lines].join("\n"),

  /** Resolves to the number of new lines, or to null if this is no progress file. */
  async merge(text) {
    if (!isProgress(text)) return null;
    return this.append((own) => missingLines([HEADER, ...own], linesIn(text)));
  },
};

memory.refresh();
addEventListener("storage", ({ key }) => key?.includes(" place") || memory.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && memory.refresh());
