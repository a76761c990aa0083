// Shows what the book remembers: marks in the contents, "Continue", and the progress file.

function mark(link, { asks, done, due = 0, isLatest = false }) {
  link.querySelector(".marks")?.remove();
  const count = { done: asks.filter(done).length, all: asks.length };
  const marks = [
    isLatest && ["▸", say("latest")],
    count.done && [
      count.done === count.all ? "✓" : `${count.done}/${count.all}`,
      say("done", count),
    ],
    due && [`↻ ${due}`, say("due", { count: due })],
  ].filter(Boolean);
  if (!marks.length) return;
  const [signs, title] = [0, 1].map((side) => marks.map((each) => each[side]).join(" "));
  add(link, "span", {
    className: "marks",
    role: "img",
    textContent: signs,
    title,
    ariaLabel: title,
  });
}

function offer(box, due) {
  const latest = memory.note("place");
  const isLesson = COURSE.some(({ name }) => name === PAGE.name);
  const lesson = COURSE.find(({ name }) => name === (isLesson ? PAGE.name : latest?.page));
  const place = lesson && memory.note(`place ${lesson.name}`);
  box.replaceChildren();
  if (place) {
    // The site's front page belongs to no language.
    const folder = location.href.startsWith(FOLDER)
      ? FOLDER
      : new URL(`../${latest.language}/`, FOLDER);
    const text = isLesson ? say("resume") : say("resumeIn", { lesson: lesson.title });
    add(box, "a", { href: addressOf(lesson.name, place, folder), text });
  }
  if (due && PAGE.name !== "progress")
    add(box, "a", { href: new URL("progress.html", FOLDER), text: say("review", { count: due }) });
}

function showProgress() {
  const { passed, copied } = passes(memory.events);
  const known = standings(memory.events);
  const dueIn = (skills) => dueAmong(skills, known, now()).length;
  const due = dueIn([...known.keys()]);
  const done = (id) => passed.has(id) || (id.startsWith("guess-") && memory.note(id) !== null);

  for (const link of all(".sidebar-tree a, .parts a, .lessons a")) {
    const page = link.pathname
      .split("/")
      .pop()
      .replace(/\.html$/, "");
    const lesson = COURSE.find(({ name }) => name === page);
    const isLatest = page === memory.note("place")?.page;
    if (lesson) mark(link, { asks: lesson.asks, done, due: dueIn(lesson.skills), isLatest });
    else if (page === "progress") mark(link, { asks: [], done, due });
  }
  for (const link of all(".toc-tree a")) {
    const section = document.getElementById(decodeURIComponent(link.hash.slice(1)))?.parentElement;
    if (!section) continue;
    const asks = all("[data-asks]", section).flatMap(({ dataset }) => dataset.asks.split(" "));
    mark(link, { asks, done });
  }
  for (const form of all("form[data-exercise]")) {
    const { exercise: id } = form.dataset;
    form.querySelector(".standing").textContent = passed.has(id)
      ? say("passed")
      : copied.has(id)
        ? say("copied")
        : "";
  }
  for (const item of all("[data-until]")) item.hidden = passed.has(item.dataset.until);
  for (const line of all(".due"))
    line.textContent = due ? say("due", { count: due }) : say("nothingDue");
  // Out of sight above, a change of height would make the page jump in Safari.
  if (scrollY < innerHeight || !document.body.matches("[data-ready]"))
    for (const box of all(".resume")) offer(box, due);
  document.querySelector(".unsaved").hidden = memory.isSaved;
}

for (const list of all(".lessons"))
  for (const { name, title } of COURSE)
    add(add(list, "li"), "a", { href: `${name}.html`, text: title });
addEventListener("remembered", showProgress);
addEventListener("scrollend", () => scrollY < innerHeight && showProgress());
document.addEventListener("visibilitychange", showProgress); // a tab can be left open for days
showProgress();

for (const form of all("form.progress-file")) {
  const { download, upload, file, said } = form.elements;
  download.onclick = async () => {
    await memory.refresh();
    const href = URL.createObjectURL(
      new Blob([memory.asFile()], { type: "application/octet-stream" }),
    );
    Object.assign(document.createElement("a"), { href, download: "progress.jsonl" }).click();
  };
  upload.onclick = () => file.click();
  file.onchange = async () => {
    const [chosen] = file.files;
    const count = await memory.merge(await chosen.text());
    said.value =
      count === null ? say("notProgress", { name: chosen.name }) : say("merged", { count });
    file.value = ""; // so that the same file can be chosen again
  };
}
