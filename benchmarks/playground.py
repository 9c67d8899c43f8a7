"""Time the playground from a click to the new route: python -m benchmarks.playground

It needs Playwright, and Chromium on PATH.
"""

import shutil
import sys
from statistics import median
from subprocess import PIPE, Popen

from playwright.sync_api import Page, sync_playwright

CLICKS = 16
# Notes the milliseconds from a press until the frame with its results has been drawn.
WATCH = """() => {
    window.times = [];
    let pressed;
    addEventListener("pointerdown", () => (pressed = performance.now()), true);
    const panes = document.querySelector("#panes");
    new MutationObserver(() => {
        if (panes.ariaBusy === "true") return;
        requestAnimationFrame(() => times.push(performance.now() - pressed));
    }).observe(panes, {attributes: true});
}"""


def report(page: Page, label: str) -> None:
    page.wait_for_timeout(500)
    page.evaluate("times.length = 0")
    box = page.locator("canvas").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for click in range(CLICKS):
        page.mouse.click(x + 8 * click - 64, y + 8 * click - 64)
        page.wait_for_timeout(200)
    times = page.evaluate("times")
    print(f"{label:<28}{len(times)} edits, median {median(times):.0f} ms, most {max(times):.0f} ms")


def measure(page: Page) -> None:
    page.wait_for_selector("main[aria-busy=false]")
    page.evaluate(WATCH)
    page.click("#new")
    for side in "rows", "columns":
        page.fill(f"#making [name={side}]", "100")
    page.click("text=Make it")
    report(page, "A*")
    page.check("[name=moves][value='8']")
    page.click("#methods >> text=Dijkstra")
    report(page, "Dijkstra, 8 moves")
    page.check("[name=moves][value='6']")
    report(page, "Dijkstra, hexagons")
    page.click("#race")
    report(page, "a race on hexagons")


if __name__ == "__main__":
    command = [sys.executable, "-m", "clew", "play", "--no-browser", "--port", "0"]
    with Popen(command, stdout=PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(server.stdout.readline())
            measure(page)
        finally:
            server.terminate()
