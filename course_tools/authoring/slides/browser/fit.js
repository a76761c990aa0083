// Fits what is on a slide into 1280 x 720 pixels.

const SMALLEST_TEXT = 22;
const READABLE_SCALE = 0.52; // on a phone, a picture then has letters of 12 pixels
const TEXT_WIDTHS = [720, 660, 600, 540, 480, 420, 360]; // of equal layouts, the first wins

const spills = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Gives `box` the largest text, up to `largest`, at which `fits()`. Returns that size. */
function shrink(box, largest, fits) {
  for (let size = largest; size >= SMALLEST_TEXT; size -= 2) {
    box.style.fontSize = `${size}px`;
    if (fits()) return size;
  }
  return 0;
}

function naturalSize(visual) {
  const picture = visual.querySelector("img");
  if (picture) return ["width", "height"].map((side) => Number(picture.getAttribute(side)));
  const { width, height } = visual.querySelector("svg").viewBox.baseVal;
  return [width, height];
}

/** Makes the pictures as large as their room allows, in a row or a column. Returns their scale. */
function fitVisuals(room) {
  const visuals = [...room.children];
  const sizes = visuals.map(naturalSize);
  const space = [room.clientWidth, room.clientHeight];
  const scaleAlong = (axis) =>
    Math.min(
      (space[axis] - 24 * (sizes.length - 1)) /
        sizes.reduce((total, size) => total + size[axis], 0),
      space[1 - axis] / Math.max(...sizes.map((size) => size[1 - axis])),
    );
  const scale = Math.max(scaleAlong(0), scaleAlong(1));
  room.style.flexDirection = scale === scaleAlong(0) ? "row" : "column";
  visuals.forEach((visual, index) => {
    const [width] = sizes[index];
    visual.style.width = `${Math.floor(scale * width)}px`;
    visual.style.setProperty("--readable-width", `${width * READABLE_SCALE}px`);
  });
  return scale;
}

/** Tries the words beside the pictures and under them, and keeps what makes both largest. */
function arrange(body, room, text) {
  const attempt = ([width, largest]) => {
    body.className = `body ${width ? "beside" : "under"}`;
    text.style.width = width ? `${width}px` : "";
    const size = shrink(text, largest, () => !spills(text));
    return size * fitVisuals(room) ** 1.5;
  };
  const layouts = [...TEXT_WIDTHS.map((width) => [width, 34]), [0, 32], [0, 28]];
  const merits = layouts.map(attempt);
  attempt(layouts[merits.indexOf(Math.max(...merits))]);
}

/** A browser would start a line with the comma or Korean ending that follows a formula or a ")". */
function keepEndings(sheet) {
  for (const formula of sheet.querySelectorAll("math[display=inline]")) {
    const ending = formula.nextSibling?.data?.match(/^\S+/);
    if (!ending) continue;
    const whole = Object.assign(document.createElement("span"), { className: "unbroken" });
    formula.nextSibling.deleteData(0, ending[0].length);
    formula.replaceWith(whole);
    whole.append(formula, ending[0]);
  }
  const words = document.createTreeWalker(sheet, NodeFilter.SHOW_TEXT);
  while (words.nextNode()) {
    const node = words.currentNode;
    if (node.parentElement.closest("pre, .interactive")) continue;
    node.data = node.data.replace(/\p{P}(?=\p{sc=Hangul})/gu, "$&\u2060"); // a word joiner
  }
}

function fit(sheet) {
  keepEndings(sheet);
  const [headline, body, room, text] = ["h2", ".body", ".visuals", ".text"].map((part) =>
    sheet.querySelector(part),
  );
  if (!body) return;
  // A headline shrinks a little to stay on one line, and otherwise takes two.
  const isShort = () => headline.offsetHeight < 100;
  if (shrink(headline, 40, isShort) < 32) headline.style.fontSize = "32px";
  if (room && text) arrange(body, room, text);
  else if (room) fitVisuals(room);
  else if (text) {
    const letters = text.textContent.trim().length;
    const largest = sheet.closest(".quiz") ? 34 : letters === 0 ? 60 : letters < 130 ? 50 : 40;
    // Slightly smaller text on whole lines reads better than larger text that wraps.
    text.style.whiteSpace = "nowrap";
    if (shrink(text, largest, () => !spills(text)) >= 32) return;
    text.style.whiteSpace = "";
    shrink(text, Math.min(largest, text.querySelector("table") ? 34 : 44), () => !spills(text));
  }
}
