// Starts the deck, and sets how keys and fingers work it. It follows interactives.js and fit.js.

const SWIPE = 50; // pixels
const isPreview = new URLSearchParams(location.search).has("receiver"); // in the speaker view
const upright = matchMedia("screen and (orientation: portrait) and (max-width: 900px)");

const takeKeysBack = () => document.activeElement.blur();
const scrollsSideways = (box) => box.scrollWidth > box.clientWidth + 1;

/** On an upright phone, deck.css lets a slide run down the screen. */
function suitScreen() {
  document.body.classList.toggle("upright", upright.matches && !isPreview);
  const slide = Reveal.getCurrentSlide();
  const parts = [...slide.querySelectorAll(".visuals, .text > *")];
  slide.classList.toggle("wide", parts.some(scrollsSideways));
}

/** reveal.js takes a pinch for a swipe. Here one finger turns the slide, if it has no other job. */
function turnOnSwipes() {
  let first, wideBox;
  const movedTo = (last) => [last.screenX - first.screenX, last.screenY - first.screenY];
  addEventListener("touchstart", ({ touches, target }) => {
    const part = target.closest(".visuals, .text > *");
    wideBox = part && scrollsSideways(part) ? part : null;
    first = touches.length === 1 && visualViewport.scale < 1.05 ? touches[0] : null;
  });
  // Left to the browser, a long swipe would go back to the page before the deck.
  function keepSwipe(event) {
    if (!first || !event.cancelable) return;
    const [right, down] = movedTo(event.touches[0]);
    const scrollsBox = wideBox && (wideBox.scrollLeft > 0 || right < 0);
    if (Math.abs(right) > Math.abs(down) && !scrollsBox) event.preventDefault();
  }
  addEventListener("touchmove", keepSwipe, { passive: false });
  addEventListener("touchend", ({ target, changedTouches: [last] }) => {
    if (!first || wideBox || target.closest(".interactive")) return;
    const [right, down] = movedTo(last);
    const isSwipe = Math.abs(right) > Math.max(SWIPE, 2 * Math.abs(down));
    if (isSwipe) Reveal.triggerKey((right < 0 ? "N" : "P").charCodeAt(0));
  });
}

/** deck.css keeps the slide that answers a vote out of the overview, until it has this mark. */
function markAsShown() {
  if (!Reveal.isOverview()) Reveal.getCurrentSlide().classList.add("shown");
}

/** reveal.js would open an earlier slide with every step shown, even a quiz that was skipped. */
function hideStepsOfChosenSlide({ indexh }) {
  const slide = Reveal.getSlide(indexh);
  const isChosen = document.querySelector(".overview, .overview-deactivating");
  if (!isChosen || slide === Reveal.getCurrentSlide()) return;
  for (const step of slide.querySelectorAll(".fragment"))
    step.classList.remove("visible", "current-fragment");
}

/** A preview only follows. If it moved by itself, late messages would pull the projector back. */
function passKeysTo(projector) {
  const keyboardCondition = ({ keyCode, ctrlKey, metaKey }) => {
    const press = JSON.stringify({ method: "triggerKey", args: [keyCode] });
    if (!ctrlKey && !metaKey) projector.postMessage(press, "*");
    return false;
  };
  Reveal.configure({ postMessageEvents: false, keyboardCondition });
}

/** The speaker view is another page, which gets only the HTML of the notes. */
function lendToSpeakerView(style) {
  addEventListener("message", ({ source, data }) => {
    const hasOpened = source?.opener === window && data.includes?.('"type":"connected"');
    if (hasOpened) source.document.head.append(style.cloneNode(true));
  });
}

lendToSpeakerView(document.querySelector("style#lent"));
await Promise.all([...document.fonts].map((font) => font.load())); // before any text is measured
startInteractives();
document.querySelectorAll(".sheet").forEach(fit);
document.body.classList.add("fitted");
// A preview that opened at its address would pull the projector there. It waits to be told.
if (isPreview) history.replaceState(null, "", location.pathname + location.search);
await Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  maxScale: 10,
  center: false,
  controlsTutorial: false,
  hash: true,
  hashOneBasedIndex: true,
  help: false,
  jumpToSlide: false,
  // Esc leaves full screen, so here it opens nothing.
  keyboard: { 27: () => (takeKeysBack(), Reveal.toggleOverview(false)) },
  touch: false,
  transition: "none",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
Reveal.on("beforeslidechange", hideStepsOfChosenSlide);
Reveal.on("overviewshown", takeKeysBack);
Reveal.on("slidechanged", () => {
  if (!Reveal.getCurrentSlide().contains(document.activeElement)) takeKeysBack();
  suitScreen();
  markAsShown();
});
Reveal.on("overviewhidden", markAsShown);
Reveal.on("fragmentshown", ({ fragment }) => {
  if (document.body.matches(".upright")) fragment.scrollIntoView({ block: "nearest" });
});
addEventListener("resize", suitScreen);
suitScreen();
markAsShown();
turnOnSwipes();
if (isPreview) {
  passKeysTo(parent.opener);
  followProjector(parent.opener);
} else leadPreviews();
