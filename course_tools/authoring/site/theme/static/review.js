// Which skill to ask next, and what is passed. course_tools/tutor/learner/review.py explains the rules.
// COURSE is written by outline.py.

const DAY = 24 * 60 * 60;
const GAPS = [0, 1, 3, 9, 27, 81].map((days) => days * DAY);
const ENOUGH_TO_MIX = 4;
const SOLUTION_FADES = 0.5 * DAY;

const questionOf = ({ id, variant }) => `${id} ${variant}`;
const homeOf = (id) => COURSE.find((lesson) => lesson.ids.includes(id));

function isDue({ successes, since }, time) {
  const gap = GAPS[Math.min(successes, GAPS.length - 1)];
  return !(since <= time && time < since + gap);
}

function* withoutReruns(events) {
  const seen = new Map();
  for (const event of events) {
    const earlier = seen.get(questionOf(event)) ?? new Set();
    const outcome = JSON.stringify([event.passed, event.mistake, event.saw_solution]);
    if (earlier.has(outcome) || earlier.has("[true,null,false]")) continue;
    yield [event, !earlier.size];
    seen.set(questionOf(event), earlier.add(outcome));
  }
}

function skillBehind({ id, mistake }) {
  const neighbours = homeOf(id)?.skills ?? [];
  const covering = neighbours.filter((skill) => skill.covers.includes(id));
  const showing = [...covering, ...neighbours].find((skill) => skill.mistakes.includes(mistake));
  return neighbours.find((skill) => skill.id === id) ?? showing ?? covering[0];
}

function standings(events) {
  const found = new Map();
  for (const [event, isFirstTry] of withoutReruns(events)) {
    const skill = skillBehind(event);
    if (!skill) continue;
    const before = found.get(skill);
    const set = (successes, mistake = null) =>
      found.set(skill, { successes, since: event.time, mistake });
    if (!event.passed || event.hints) set(0, event.mistake || before?.mistake);
    else if (!before) set(1);
    else if (!isFirstTry || !event.variant) continue;
    else if (event.time < before.since) set(Math.max(before.successes, 1));
    else if (isDue(before, event.time)) set(before.successes + 1);
  }
  return found;
}

function metSoFar(known, events) {
  if (known.size >= ENOUGH_TO_MIX) return [...known.keys()];
  const homes = new Set(events.map(({ id }) => homeOf(id)));
  const practised = COURSE.filter((lesson) => lesson.skills.length);
  const met = practised.filter((lesson) => homes.has(lesson));
  return (met.length ? met : practised.slice(0, 1)).flatMap((lesson) => lesson.skills);
}

const dueAmong = (among, known, time) =>
  among.filter((skill) => known.has(skill) && isDue(known.get(skill), time));

/** The skills of which any may be asked next. */
function mostDue(among, known, time) {
  const due = dueAmong(among, known, time);
  const wrong = due.filter((skill) => !known.get(skill).successes);
  return (
    [wrong, due, among.filter((skill) => !known.has(skill))].find((some) => some.length) ?? among
  );
}

function passes(events) {
  const [passed, copied, lookedAt] = [new Set(), new Set(), new Map()];
  for (const event of events) {
    if (event.saw_solution) lookedAt.set(questionOf(event), event.time);
    else if (event.passed) {
      const looked = lookedAt.get(questionOf(event)) ?? -Infinity;
      (Math.abs(event.time - looked) > SOLUTION_FADES ? passed : copied).add(event.id);
    }
  }
  return { passed, copied };
}
