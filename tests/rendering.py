#!/usr/bin/env python3
"""Open the pages in Chromium, draw the graph with Graphviz, and print to a real terminal.

tests/rendering.py BINARY SCREENSHOT_FOLDER
"""

import os
import pty
import random
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import Browser, Page, sync_playwright

BINARY, FOLDER = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
DATA = Path(__file__).resolve().parents[1] / "data"
SAMPLE = str(DATA / "sample.txt")
HOSTILE = 'Otters type </script><img src="http://127.0.0.1:9/"> and \\N &lt; all day.'
HOSTILE_NAME = "a\"<b>'&amp;.txt"


def summarize(*arguments: str) -> str:
    return subprocess.check_output([BINARY, *arguments], cwd=FOLDER, text=True)


def visit(browser: Browser, name: str, html: str, act: Callable[[Page], None]) -> None:
    """Runs `act` on a desktop and on a dark phone. The page may not fail or make a request."""
    path = FOLDER / f"{name}.html"
    path.write_text(html)
    faults: list[str] = []
    for device, width in (("desktop", 1000), ("phone", 360)):
        page = browser.new_page(viewport={"width": width, "height": 900})
        page.emulate_media(color_scheme="dark" if device == "phone" else "light")
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: faults.append(request.url))
        page.goto(path.as_uri())
        act(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, (name, device)
        page.screenshot(path=FOLDER / f"{name}-{device}.png", full_page=name != "book")
        page.close()
    assert set(faults) == {path.as_uri()}, faults


def listed(page: Page) -> list[str]:
    return page.locator("#summary li").all_text_contents()


def check_slider(browser: Browser) -> None:
    def act(page: Page) -> None:
        assert listed(page) == summarize(SAMPLE).splitlines()
        page.keyboard.press("Tab")
        for key, length in (("ArrowRight", 9), ("End", 19), ("Home", 1), ("ArrowRight", 2)):
            page.keyboard.press(key)
            expected = summarize(SAMPLE, "-n", str(length)).splitlines()
            assert listed(page) == page.locator("#text .chosen").all_text_contents() == expected
            assert page.locator("figure").first.locator(".chosen").count() == length

    visit(browser, "article", summarize(SAMPLE, "-f", "html"), act)


def check_book(browser: Browser) -> None:
    words, rng = (DATA / "sample.txt").read_text().replace(".", "").split(), random.Random(1)
    sentences = (" ".join(rng.sample(words, 14)).capitalize() for _ in range(8000))
    (FOLDER / "book.txt").write_text("".join(f"{sentence}.\n\n" for sentence in sentences))

    def act(page: Page) -> None:
        assert page.locator("figure").first.locator("circle").count() == 200
        page.locator("#length").fill("25")
        assert listed(page) == summarize("book.txt", "-n", "25").splitlines()

    visit(browser, "book", summarize("book.txt", "-f", "html"), act)


def check_text_stays_text(browser: Browser) -> None:
    (FOLDER / HOSTILE_NAME).write_text(f"{HOSTILE} Otters swim all day. Bells ring.")

    def act(page: Page) -> None:
        page.locator("#length").fill("3")
        assert page.title() == HOSTILE_NAME and listed(page)[0] == HOSTILE

    visit(browser, "hostile", summarize(HOSTILE_NAME, "-f", "html"), act)
    dot = summarize(HOSTILE_NAME, "-f", "dot")
    drawing = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=dot.encode()))
    assert {HOSTILE_NAME, f"0: {HOSTILE[:32]}…"} <= set(drawing.itertext())


def check_charts(browser: Browser) -> None:
    def act(page: Page) -> None:
        captions = page.locator("caption").all_text_contents()
        assert captions[:5] == ["Mean", "Best", "Worst", "Range", "CV"]

    visit(browser, "eval", summarize("eval", str(DATA / "sample-set.jsonl"), "-f", "html"), act)


def on_terminal(*arguments: str) -> bytes:
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [BINARY, *arguments], cwd=FOLDER, stdout=terminal, stderr=terminal, env={"NO_COLOR": "1"}
    )
    os.close(terminal)
    shown = subprocess.run(["cat"], stdin=screen, capture_output=True, check=False).stdout
    os.close(screen)
    assert process.wait() == 0, arguments
    return shown


def check_terminal() -> None:
    (FOLDER / "n\x1b]0;x.txt").write_text("Otters \x1b]0;x\x07 swim \x9b2J far\x7f.")
    formats = ["text", "json", "markdown", "highlight", "html", "dot"]
    for arguments in [["extract"], ["keywords"], *(["-f", name] for name in formats)]:
        shown = on_terminal(*arguments, "-H", "n\x1b]0;x.txt")
        assert b"u001b" in shown, arguments
        assert not set(shown.decode()) & set("\x1b\x07\x9b\x7f"), arguments

    barges = (f"Barge {n} takes load {7 * n} to quay {3 * n} before noon." for n in range(400))
    (FOLDER / "long.txt").write_text(" ".join(barges))
    assert on_terminal("long.txt").count(b"--brief") == 1
    for arguments in [["-r", "40%"], ["-m", "lead"]]:
        assert b"--brief" not in on_terminal(*arguments, "long.txt"), arguments


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    checks = [check_slider, check_book, check_text_stays_text, check_charts]
    check_terminal()
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        for check in checks:
            check(browser)
    print(f"rendering: {len(checks) + 1} passed, 0 failed")


if __name__ == "__main__":
    main()
