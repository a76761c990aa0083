"""From input to paint in JupyterLab: `widgets.threshold` against `ipywidgets.interact`.

Run `python -m benchmarks.widgets`. It exits with 1 if a target is missed.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from harness.chromium import launch_chromium
from harness.jupyterlab import Lab, command, course_lab

LEAST_RATIO = 10
FRAME = 1000 / 60
WARM_UP = 3
KEYS = ["ArrowLeft", "ArrowRight"]

DATA = """
import numpy as np
from course_lib import metrics, widgets
random = np.random.default_rng(0)
truth = np.arange({size}) % 3 == 0
scores = random.normal(size={size}) + 1.5 * truth
"""
OURS = "widgets.threshold(truth, scores, threshold=0.5)"
# The peer works out the histograms and curves once, as ours does, and only redraws.
THEIRS = """
import matplotlib.pyplot as plt
from ipywidgets import interact
histograms = [np.histogram(scores[truth == label], 70) for label in (True, False)]
curve, roc = metrics.precision_recall_curve(truth, scores), metrics.roc_curve(truth, scores)
thin = slice(None, None, len(scores) // 500 + 1)

@interact(threshold=(-1.0, 2.0, 0.1))
def draw(threshold=0.5):
    c = metrics.confusion_counts(truth, scores >= threshold)
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(9, 3))
    for histogram in histograms:
        left.stairs(*histogram)
    left.axvline(threshold)
    left.set_title(f"TP {c.tp} FP {c.fp} FN {c.fn} TN {c.tn}")
    middle.plot(curve.recall[thin], curve.precision[thin])
    middle.plot(c.tp / (c.tp + c.fn), c.tp / (c.tp + c.fp), "o")
    right.plot(roc.fpr[thin], roc.tpr[thin])
    right.plot(c.fp / (c.fp + c.tn), c.tp / (c.tp + c.fn), "o")
    plt.show()
"""
# Times the next input, from the browser's own stamp on the event until the frame that holds the
# new picture has been painted. A message posted in an animation frame arrives after its paint.
STOPWATCH = """(output, kind) => {
  const picture = () => output.querySelector("[data-reading=threshold]")?.textContent
    ?? output.querySelector("img")?.src;
  const before = picture();
  let start;
  addEventListener(kind, (event) => (start = event.timeStamp), { capture: true, once: true });
  window.lap = new Promise((resolve) => {
    const painted = () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      port2.postMessage(null);
    };
    const isNew = () => picture() && picture() !== before
      && output.querySelector("img")?.complete !== false;
    const eachFrame = () => (isNew() ? painted() : requestAnimationFrame(eachFrame));
    addEventListener(kind, () => requestAnimationFrame(eachFrame), { capture: true, once: true });
  });
}"""


def show(lab: Lab, page: Page, name: str, size: int, code: str, picture: str) -> Locator:
    lab.write(name, [DATA.format(size=size), code])
    lab.open(page, name)
    command(page, "notebook:run-all-cells")
    output = page.locator(".jp-Cell-outputArea").nth(1)
    output.locator(picture).wait_for()
    return output


def laps(output: Locator, event: str, act: Callable[[int], None], moves: int) -> list[float]:
    """Milliseconds from input to paint, for each move."""
    times = []
    for move in range(WARM_UP + moves):
        output.evaluate(STOPWATCH, event)
        act(move)
        times.append(output.page.evaluate("window.lap"))
        output.page.wait_for_timeout(40 + move % 17)  # inputs fall anywhere within a frame
    return times[WARM_UP:]


def by_key(output: Locator, moves: int) -> list[float]:
    output.get_by_role("slider").focus()
    press = output.page.keyboard.press
    return laps(output, "keydown", lambda move: press(KEYS[move % 2]), moves)


def by_drag(output: Locator, moves: int) -> list[float]:
    mouse, box = output.page.mouse, output.get_by_role("slider").bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse.move(x, y)
    mouse.down()
    times = laps(output, "pointermove", lambda move: mouse.move(x + 40 * (-1) ** move, y), moves)
    mouse.up()
    return times


def work_per_key(output: Locator, moves: int) -> float:
    """Milliseconds of CPU in the page's main thread, which other programs hardly change."""
    page = output.page
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        totals = tools.send("Performance.getMetrics")["metrics"]
        return float(next(total["value"] for total in totals if total["name"] == "TaskDuration"))

    start = seconds()
    for move in range(moves):  # without the stopwatch, whose own work would count
        page.keyboard.press(KEYS[move % 2])
        page.wait_for_timeout(50)
    return 1000 * (seconds() - start) / moves


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[12, 100_000], metavar="SCORES")
    parser.add_argument("--moves", type=int, default=40)
    args = parser.parse_args()
    met = True
    print(f"Median milliseconds from input to paint (90th percentile), {args.moves} moves each")
    columns = [name.rjust(16) for name in ("ours, key", "ours, drag", "interact, key")]
    print("  scores", *columns, " ratio", "ours, CPU")
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        course_lab(Path(home)) as lab,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        for size in args.sizes:
            with browser.new_page(viewport={"width": 1400, "height": 1400}) as page:
                ours = show(lab, page, f"ours{size}.ipynb", size, OURS, ".course-interactive")
                times = [by_key(ours, args.moves), by_drag(ours, args.moves)]
                work = work_per_key(ours, args.moves)
            with browser.new_page(viewport={"width": 1400, "height": 1400}) as page:
                theirs = show(lab, page, f"theirs{size}.ipynb", size, THEIRS, "img")
                times.append(by_key(theirs, args.moves))
            key, drag, peer = medians = [statistics.median(each) for each in times]
            tails = [statistics.quantiles(each, n=10, method="inclusive")[-1] for each in times]
            cells = [f"{a:.1f} ({b:.1f})".rjust(16) for a, b in zip(medians, tails, strict=True)]
            print(f"{size:>8,}", *cells, f"{peer / key:>5.0f}x {work:>9.1f}", flush=True)
            met &= peer / key >= LEAST_RATIO and max(key, drag) <= FRAME
    verdict = "met" if met else "MISSED"
    print(f"Targets, on medians: {LEAST_RATIO}x, and within a frame ({FRAME:.1f} ms): {verdict}")
    return 0 if met else 1


if __name__ == "__main__":
    raise SystemExit(main())
