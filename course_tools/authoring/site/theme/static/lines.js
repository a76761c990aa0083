// The lines of a progress file, for the book and the lab. tutor/learner/events.py has the same rules.

const linesIn = (text) => text.split(/[\r\n]/).filter((line) => line.trim());

/** Undefined for a damaged line. Python also writes NaN and Infinity, which JSON lacks. */
function parsed(line) {
  const asJson = (token) => (token[0] === '"' ? token : `"${token}"`);
  try {
    return JSON.parse(line.replace(/"(?:[^"\\]|\\.)*"|-?Infinity|NaN/g, asJson));
  } catch {
    return undefined;
  }
}

/** The same however the line is spelt. */
function meaning(line) {
  const sorted = (key, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(parsed(line), sorted) ?? line.trim();
}

/** The lines of `other` that `own` lacks, in their order. Repeats count. */
function missingLines(own, other) {
  const unmatched = new Map();
  const count = (line, change) => {
    const key = meaning(line);
    return unmatched.set(key, (unmatched.get(key) ?? 0) + change).get(key);
  };
  for (const line of own) count(line, 1);
  return other.filter((line) => count(line, -1) < 0);
}

/** By its first line, since a browser names a second download `progress (1).jsonl`. */
const isProgress = (text) => /^{"version":\d+}$/.test(meaning(linesIn(text)[0] ?? ""));
