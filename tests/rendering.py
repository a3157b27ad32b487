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

from playwright.sync_api import Browser, Page, expect, sync_playwright

BINARY, FOLDER = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
DATA = Path(__file__).resolve().parents[1] / "data"
SAMPLE = str(DATA / "sample.txt")
HOSTILE = 'Otters type </script><img src="http://127.0.0.1:9/"> and \\N &lt; all day.'
HOSTILE_NAME = "a\"<b>'&amp;.txt"
HAS_SCROLL_BOX = """[...document.querySelectorAll("main > *, #summary ul")].some(
    (box) => ["auto", "scroll"].includes(getComputedStyle(box).overflowY))"""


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
        assert not page.evaluate(HAS_SCROLL_BOX), (name, device)
        page.screenshot(path=FOLDER / f"{name}-{device}.png", full_page=name != "book")
        page.close()
    assert set(faults) == {path.as_uri()}, faults


def listed(page: Page) -> list[str]:
    return page.locator("#summary li span").all_text_contents()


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


def follow_link(page: Page, item: int) -> None:
    """The link must bring its sentence into view, clear of the slider."""
    sentence = listed(page)[item]
    page.locator("#summary cite").nth(item).click()
    target = page.locator(":target")
    expect(target).to_have_text(sentence)
    expect(target).to_be_in_viewport()
    box, control = target.bounding_box(), page.locator(".control").bounding_box()
    assert box and control and box["y"] >= control["y"] + control["height"]


def check_merge(browser: Browser) -> None:
    (FOLDER / "talk.vtt").write_text(
        "WEBVTT\n\n01:05.000 --> 01:09.000\n<v Ann>The turbines frighten the salmon.\n"
    )
    (FOLDER / "arabic.txt").write_text("الميناء يحتاج إلى الكهرباء.")
    inputs = ["--merge", SAMPLE, "talk.vtt", "arabic.txt", "-f", "html", "-n"]
    (FOLDER / "longest.html").write_text(summarize(*inputs, "99"))
    other = browser.new_page()
    other.goto((FOLDER / "longest.html").as_uri())
    items = "(items) => items.map((item) => item.outerHTML)"
    written = other.locator("#summary li").evaluate_all(items)
    other.close()

    def act(page: Page) -> None:
        page.locator("#length").press("End")
        assert page.locator("#summary li").evaluate_all(items) == written
        assert page.locator("cite").all_text_contents()[-2] == "talk.vtt, 1:05"
        follow_link(page, 10)

    visit(browser, "merge", summarize(*inputs, "2"), act)


def check_cut_sentence(browser: Browser) -> None:
    def act(page: Page) -> None:
        cut = summarize(SAMPLE, "--words", "2").splitlines()
        for length, expected in (("2", summarize(SAMPLE, "-n", "2").splitlines()), ("1", cut)):
            page.locator("#count").fill(length)
            assert listed(page) == expected

    visit(browser, "cut", summarize(SAMPLE, "--words", "2", "-f", "html"), act)


def shuffled_text(sentences: int, ending: str) -> str:
    words, rng = (DATA / "sample.txt").read_text().replace(".", "").split(), random.Random(1)
    starts = (" ".join(rng.sample(words, 14)).capitalize() for _ in range(sentences))
    return "".join(f"{start}{ending}\n\n" for start in starts)


def check_printing(browser: Browser) -> None:
    (FOLDER / "otters.txt").write_text(shuffled_text(200, " zebra."))
    (FOLDER / "otters.html").write_text(summarize("otters.txt", "-m", "lead", "-f", "html"))
    page = browser.new_page()
    page.goto((FOLDER / "otters.html").as_uri())
    page.locator("#count").fill("130")
    page.pdf(path=FOLDER / "otters.pdf")
    page.close()
    assert summarize("extract", "otters.pdf").count("zebra.") == 130 + 200


def check_book(browser: Browser) -> None:
    (FOLDER / "book.txt").write_text(shuffled_text(8000, "."))

    def act(page: Page) -> None:
        assert page.locator("figure").first.locator("circle").count() == 200
        page.locator("#length").press("End")
        # Each element that the browser watches slows the slider.
        watched = "(all) => all.filter((e) => getComputedStyle(e).contentVisibility === 'auto')"
        assert page.locator("#summary li").evaluate_all(watched) == []
        page.locator("#length").fill("9")
        assert len(listed(page)) == 10 and int(page.get_attribute("#length", "max") or "") < 100
        page.locator("#count").fill("25")
        assert listed(page) == summarize("book.txt", "-n", "25").splitlines()
        follow_link(page, 20)

    visit(browser, "book", summarize("book.txt", "-f", "html"), act)


def check_text_stays_text(browser: Browser) -> None:
    (FOLDER / HOSTILE_NAME).write_text(f"{HOSTILE} Otters swim all day. Bells ring.")

    def act(page: Page) -> None:
        page.locator("#count").fill("3")
        assert page.title() == HOSTILE_NAME and listed(page)[0] == HOSTILE

    visit(browser, "hostile", summarize(HOSTILE_NAME, "-f", "html"), act)
    dot = summarize(HOSTILE_NAME, "-f", "dot")
    drawing = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=dot.encode()))
    assert {HOSTILE_NAME, f"0: {HOSTILE[:32]}…"} <= set(drawing.itertext())


def check_charts(browser: Browser) -> None:
    def act(page: Page) -> None:
        captions = page.locator("caption b").all_text_contents()
        assert captions[:5] == ["Mean", "Best", "Worst", "Range", "CV"]
        assert "scores highest" in page.locator("h1 + p").inner_text()

    visit(browser, "eval", summarize("eval", str(DATA / "sample-set.jsonl"), "-f", "html"), act)


def check_terminal() -> None:
    (FOLDER / "n\x1b]0;x.txt").write_text("Otters \x1b]0;x\x07 swim \x9b2J far\x7f.")
    formats = ["text", "json", "markdown", "highlight", "html", "dot"]
    for arguments in [["extract"], ["keywords"], *(["-f", name] for name in formats)]:
        screen, terminal = pty.openpty()
        command = [str(BINARY), *arguments, "-H", "n\x1b]0;x.txt"]
        process = subprocess.Popen(command, cwd=FOLDER, stdout=terminal, env={"NO_COLOR": "1"})
        os.close(terminal)
        shown = subprocess.run(["cat"], stdin=screen, capture_output=True, check=False).stdout
        os.close(screen)
        assert process.wait() == 0 and b"u001b" in shown, arguments
        assert not set(shown.decode()) & set("\x1b\x07\x9b\x7f"), arguments


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    checks = [check_slider, check_merge, check_cut_sentence, check_printing]
    checks += [check_book, check_text_stays_text, check_charts]
    check_terminal()
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("google-chrome")
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        for check in checks:
            check(browser)
    print(f"rendering: {len(checks) + 1} passed, 0 failed")


if __name__ == "__main__":
    main()
