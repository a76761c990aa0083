// Asks the questions of a page. Python has judged every answer, and made and escaped the HTML.

const shown = (x) => Number(x.toPrecision(Math.abs(x) < 1000 ? 4 : 8));

/** The feedback of the first rule that fits, and what to record. verdicts.py explains the rules. */
function judge(rules, numbers) {
  const all = [...numbers, numbers.reduce((a, b) => a + b)];
  const fits = (some, place) =>
    !some.length || some.some(([middle, margin]) => Math.abs(all[place] - middle) <= margin);
  const [, passed, html, outcome] = rules.find(([ranges]) => ranges.every(fits));
  const list = numbers.map(shown).join(", ");
  const value = numbers.length > 1 ? `[${list}]` : list;
  const fill = (text) => text.replace("{value}", value).replace("{total}", shown(all.at(-1)));
  const inValues = (key, text) => (isText(text) && key !== "template" ? fill(text) : text);
  return [passed, fill(html), JSON.parse(JSON.stringify(outcome), inValues)];
}

function field(part, options) {
  const fieldset = copyOf("field").firstChild;
  const [legend, name] = [fieldset.firstChild, `part-${part}`];
  if (part) legend.textContent = part;
  options.forEach((option, value) => {
    const label = add(fieldset, "label");
    add(label, "input", { type: "radio", name, value });
    label.append(option);
  });
  if (!options.length) {
    const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: false };
    add(fieldset, "input", { name, ariaLabel: legend.textContent, maxLength: 200, ...plain });
  }
  return fieldset;
}

/** A form holds one exercise, or else asks practice: of its lesson, or of the whole course. */
async function ask(form) {
  const exercise = form.querySelector("script") && dataIn(form.querySelector("script"));
  const lesson = COURSE.find(({ name }) => name === form.dataset.lesson);
  const key = exercise ? `answer ${exercise.id}` : `practice ${lesson?.name ?? ""}`;
  const toLab = all("a", form);
  form.append(copyOf("question"));
  const part = (name) => form.querySelector(`.${name}`);
  const { check, hint, solution, next } = form.elements;
  const fields = () => question.parts.map((name) => form.elements[`part-${name}`]);
  let question;
  let work; // which question it is, and what the reader has done with it

  const keep = (changes) => memory.keep(key, Object.assign(work, changes));
  // In the placement, only a first answer with no help counts.
  const isSpent = () => work.hints || memory.events.some(({ id }) => id === work.id);
  const record = (outcome) =>
    ("once" in form.dataset && isSpent()) ||
    memory.record(work.id, { variant: work.variant, ...outcome });

  function verdict() {
    try {
      return judge(
        question.rules,
        fields().map(({ value }) => numberIn(value)),
      );
    } catch (complaint) {
      if (!isText(complaint)) throw complaint;
      return [false, dataIn(document.getElementById("complaints"))[complaint], null];
    }
  }

  function tell(html, { isVerdict = false, isOver = false }) {
    keep({ isVerdict, isOver: work.isOver || isOver });
    part("said").innerHTML = html;
    part("said").scrollIntoView({ block: "nearest" });
    if (isOver && !exercise) next.focus({ preventScroll: true });
  }

  function draw(newQuestion, newWork) {
    [question, work] = [newQuestion, { hints: 0, ...newWork }];
    part("prompt").innerHTML = question.prompt;
    part("fields").replaceChildren(...question.parts.map((name) => field(name, question.options)));
    fields().forEach((each, place) => (each.value = work.typed?.[place] ?? ""));
    part("said").innerHTML = work.isVerdict && question.parts.length ? verdict()[1] : "";
    check.hidden = !question.parts.length;
    part("needs-python").hidden = !check.hidden;
    part("how").hidden = check.hidden || question.options.length > 0;
    if (!exercise && !lesson) {
      const { name, title } = homeOf(work.id);
      const link = add(part("prompt"), "a", {
        className: "how",
        href: `${name}.html`,
        text: title,
      });
      part("prompt").prepend(link);
    }
    form.classList.remove("empty");
    fitTables(part("prompt"));
  }

  /** Goes on with `earlier` if it was left half done, and else takes a new question. */
  async function practise(earlier) {
    try {
      const isOpen =
        earlier && !earlier.isOver && (earlier.typed || earlier.hints) && homeOf(earlier.id);
      const chosen = isOpen ? earlier : await nextPractice(lesson, work?.id);
      draw((await variantsOf(chosen.id))[chosen.place], chosen);
      keep();
    } catch (error) {
      if (!(error instanceof Event)) throw error;
      part("said").textContent = say("offline");
    }
  }

  form.oninput = () => {
    if (work.isVerdict) part("said").replaceChildren(); // it was about another answer
    keep({ typed: fields().map(({ value }) => value), isVerdict: false });
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    const [passed, html, outcome] = verdict();
    if (outcome) record({ passed, hints: work.hints, ...outcome });
    tell(html, { isVerdict: true, isOver: passed });
  };
  hint.onclick = () => tell(question.hints[work.hints++ % question.hints.length], {});
  solution.onclick = () => {
    record({ saw_solution: true });
    tell(question.solution, { isOver: true });
  };
  next.onclick = async () => {
    await practise();
    part("prompt").focus({ preventScroll: true });
    form.scrollIntoView({ block: "start" });
  };
  next.hidden = Boolean(exercise);
  part("buttons").append(...toLab);
  if (exercise) draw(exercise, { ...memory.note(key), id: exercise.id, variant: 0 });
  else await practise(memory.note(key));
}

arriving.push(...all("form.question").map(ask));
