// Python made and escaped this HTML. A verdict is shown only once Python has noted the choice.
function render({ model, el }) {
  el.classList.add("jp-RenderedHTMLCommon");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take Enter and Space
  el.innerHTML = model.get("view").html;

  el.querySelectorAll("details").forEach((option, place) => {
    const verdict = option.querySelector("p");
    const waiting = option.appendChild(verdict.cloneNode());
    waiting.className = "course-waiting";
    waiting.textContent = model.get("view").waiting;
    function draw() {
      verdict.hidden = !model.get("view").chosen.includes(place);
      waiting.hidden = !(option.open && verdict.hidden);
    }
    option.addEventListener("toggle", () => {
      draw();
      if (!waiting.hidden) model.send(place);
    });
    model.on("change:view", draw);
    draw();
  });
}

export default { render };
