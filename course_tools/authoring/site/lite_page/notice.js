// The strip above the lab.

const STATES = { idle: "ready", busy: "busy" };
const notice = document.getElementById("course-notice");
const part = (name) => notice.querySelector(`[data-says=${name}]`);
const started = new WeakSet();
let news = [];

// Each item is the name of a sentence in GIVEN.words, and the values of its fields.
function tell(...items) {
  news = items;
}

function stateOf(notebook) {
  const kernel = notebook?.sessionContext.session?.kernel;
  if (!kernel) return notebook?.sessionContext.isReady ? "failed" : "loading";
  if (kernel.status === "idle") started.add(kernel);
  else if (kernel.status !== "busy") started.delete(kernel);
  if (started.has(kernel)) return STATES[kernel.status];
  // A Python that fails to load never reports it. Only JupyterLite's own sign shows it.
  return notebook.node.querySelector(".jp-KernelStatus-error") ? "failed" : "loading";
}

function show(front) {
  const path = front?.context?.path ?? new URLSearchParams(location.search).get("path") ?? "";
  const folder = path.split("/")[0];
  notice.lang = Object.hasOwn(GIVEN.words, folder) ? folder : "en";
  const words = GIVEN.words[notice.lang];
  const put = (element, text) => element.textContent === text || (element.textContent = text);
  for (const element of notice.querySelectorAll("[data-says]")) {
    put(element, words[element.dataset.says]);
  }
  const sentences = news.map(([name, values]) =>
    words[name].replace(/{(\w+)}/g, (_, field) => values[field]),
  );
  put(notice.querySelector("[role=alert]"), sentences.join(" "));
  notice.querySelector(".news").hidden = !news.length;
  part("book").href = `../../${notice.lang}/index.html`;
  notice.dataset.state = front && !front.sessionContext ? "" : stateOf(front);
  put(notice.querySelector("[role=status]"), words[notice.dataset.state] ?? "");
  const isRunning = ["ready", "busy"].includes(notice.dataset.state);
  if (isRunning) part("cut_off").hidden = Boolean(navigator.serviceWorker?.controller);
  part("download").disabled = !front?.sessionContext;

  // So that a reload, or a bookmark, comes back to this file.
  if (front?.context && new URLSearchParams(location.search).get("path") !== path) {
    history.replaceState(null, "", `?path=${encodeURIComponent(path)}`);
  }
}

async function askForLastingStorage() {
  if (await navigator.storage?.persist?.()) part("may_go").dataset.says = "lasting";
}

// JupyterLite shows the first file in the file list, which on a phone leaves no room to read it.
function foldFileList({ commands, shell }) {
  commands.commandExecuted.connect(async function fold(_, { id, result }) {
    if (id !== "docmanager:show-in-file-browser") return;
    commands.commandExecuted.disconnect(fold);
    await result;
    shell.collapseLeft();
  });
}

function connect(app) {
  const files = new Files(app.serviceManager.contents);
  keepProgress(files);
  keepOpenFiles(files, app.docRegistry);
  guardRenaming(files);
  if (innerWidth < 800) foldFileList(app);
  app.restored.then(() => {
    guardUploads(files, fileList(app).model);
    part("add").disabled = part("progress").disabled = false;
    askForLastingStorage();
  });

  async function download(path) {
    const href = await files.contents.getDownloadUrl(path);
    Object.assign(document.createElement("a"), { href, download: nameOf(path) }).click();
  }
  part("progress").onclick = () => download(GIVEN.progressFile);
  part("download").onclick = () => download(frontOf(app).context.path);
  notice.querySelector(".news button").onclick = () => tell();
  const storage = notice.querySelector(".storage");
  storage.querySelector("button").onclick = () => (storage.hidden = true);

  const chooser = notice.querySelector("input");
  part("add").onclick = () => chooser.click();
  chooser.onchange = () => {
    addFiles(app, [...chooser.files]).catch((cause) => tell(["not_added", { cause }]));
    chooser.value = ""; // so that the same file can be chosen again
  };

  // Save first, or the browser asks whether to leave.
  part("book").onclick = async (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return; // the lab stays open
    click.preventDefault();
    if ((await saveAll()).every(({ status }) => status === "fulfilled")) {
      // A starting Python may have marked a notebook as changed again.
      const doNotAsk = (leaving) => leaving.stopImmediatePropagation();
      addEventListener("beforeunload", doNotAsk, { capture: true, once: true });
    }
    location.assign(part("book").href);
  };
}

new ResizeObserver(() => {
  document.body.style.setProperty("--course-notice", `${notice.offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(notice);

// JupyterLite sets this just before it starts, so no file is open yet.
let app;
Object.defineProperty(window, "jupyterapp", {
  get: () => app,
  set(made) {
    connect((app = made));
  },
});
show();
setInterval(() => show(app && frontOf(app)), 200);
