// Python judges each answer, and makes and escapes all the HTML that is shown here.
const FORM = `
  <h4></h4>
  <div class="question"></div>
  <label><span class="how"></span><input maxlength="200" autocomplete="off" spellcheck="false"></label>
  <div class="buttons"></div>
  <p class="course-waiting" role="alert" hidden></p>
  <p class="changed" hidden></p>
  <div class="said" role="status"></div>`;

function render({ model, el }) {
  const box = el.appendChild(document.createElement("div"));
  box.className = "course-answer-box jp-RenderedHTMLCommon";
  box.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and Tab
  box.innerHTML = FORM;
  const part = (selector) => box.querySelector(selector);
  const input = part("input");
  let shown;

  function ask(action) {
    part(".course-waiting").hidden = false;
    part(".changed").hidden = true;
    part(".said").replaceChildren();
    input.focus({ preventScroll: true });
    model.send({ action, number: shown, text: input.value });
  }

  /** A verdict is never shown as if it were about another text. */
  function compare() {
    const { judged } = model.get("view");
    const isOld = Boolean(judged) && judged !== input.value && part(".said").hasChildNodes();
    part(".changed").hidden = !isOld;
    part(".said").classList.toggle("old", isOld);
  }
  input.addEventListener("input", compare);

  for (const [action, label] of Object.entries(model.get("view").buttons)) {
    const button = part(".buttons").appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", name: action, textContent: label });
    button.addEventListener("click", () => ask(action));
  }
  // JupyterLab cancels what Enter does in a form or on a button, so the key is read here.
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    if (event.repeat) return; // a key that is held would skip the feedback
    if (event.target === input) ask(model.get("view").is_over ? "next" : "check");
    else event.target.click();
  });

  function draw() {
    const view = model.get("view");
    if (view.ending) {
      box.innerHTML = view.ending;
      return;
    }
    if (view.number !== shown) {
      part("h4").textContent = view.title;
      part(".question").innerHTML = view.question;
      part(".course-waiting").textContent = view.waiting;
      part(".changed").textContent = view.changed;
      input.value = view.judged ?? "";
      if (shown) box.scrollIntoView({ block: "nearest" });
      shown = view.number;
    }
    part(".how").innerHTML = view.how;
    part(".said").innerHTML = view.said;
    part(".course-waiting").hidden = true;
    if (view.is_over && view.judged) input.value = view.judged;
    compare();
    input.readOnly = view.is_over;
    part("[name=check]").disabled = part("[name=hint]").disabled = view.is_over;
    if (view.said) part(".said").scrollIntoView({ block: "nearest" });
  }

  model.on("change:view", draw);
  draw();
}

export default { render };
