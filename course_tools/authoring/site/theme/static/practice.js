// Chooses a practice question, as course_tools/tutor/learner/practice.py does.

const PRACTICE = {}; // each file in practice/ adds the variants of its lesson's skills
const MOST_VARIANTS = 1_000_000_000;

const below = (count) => Math.floor(Math.random() * count);

/** A script, because a page that is opened from the disk cannot fetch. */
async function variantsOf(id) {
  const src = new URL(`practice/${homeOf(id).name}.js`, FOLDER);
  if (!PRACTICE[id])
    await new Promise((onload, onerror) => add(document.head, "script", { src, onload, onerror }));
  return PRACTICE[id];
}

/** Of the variants that have waited longest, one that would show the mistake. */
function takeTurn(id, variants, mistake) {
  const asked = memory.note(`turns ${id}`) ?? [];
  const waiting = [...variants.keys()].sort((a, b) => asked.indexOf(a) - asked.indexOf(b));
  const longest = waiting.slice(0, Math.ceil(variants.length / 2));
  const place = longest.find((each) => variants[each].slips.includes(mistake)) ?? waiting[0];
  memory.keep(`turns ${id}`, [...asked.filter((each) => each !== place), place]);
  return place;
}

/** From this lesson, or else from all that the reader has met. */
async function nextPractice(lesson, after) {
  await memory.settled;
  const known = standings(memory.events);
  const among = lesson?.skills ?? metSoFar(known, memory.events);
  const others = among.filter(({ id }) => id !== after);
  const best = mostDue(others.length ? others : among, known, now());
  const skill = best[below(best.length)];
  const place = takeTurn(skill.id, await variantsOf(skill.id), known.get(skill)?.mistake);
  // A number of its own, or a variant that comes round again would count as a rerun.
  return { id: skill.id, place, variant: 1 + below(MOST_VARIANTS) };
}
