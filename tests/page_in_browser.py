#!/usr/bin/env python3
"""Open `cilog report --html` in headless Chromium: light and dark, wide and on a phone, and by keyboard.

tests/page_in_browser.py target/release/cilog [FOLDER FOR PICTURES]
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = (
    "error: <script>document.title='run'</script><img src=x.png> https://baker:hunter2hunter2@example.com\n"
)


def check(browser, path, scheme, width, pictures):
    page = browser.new_page(color_scheme=scheme, has_touch=True, viewport={"width": width, "height": 900})
    requests, messages = [], []
    page.on("request", lambda it: requests.append(it.url))
    page.on("console", lambda it: messages.append(it.text))
    page.goto(path.as_uri())
    if pictures:
        page.screenshot(path=f"{pictures}/{path.stem}-{scheme}-{width}.png", full_page=True)
    assert requests == [path.as_uri()] and not messages, (requests, messages)
    assert page.locator("script, img").count() == 0 and "hunter2" not in page.content()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    is_light = page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert is_light == (scheme == "light")
    for _ in range(page.locator("a, summary").count()):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.matches('details:not([open]) > summary')"):
            page.keyboard.press("Enter")
    assert page.locator("details").count() > 0 and page.locator("details:not([open])").count() == 0
    return page


def check_table_and_runs(page, width):
    """The keyboard has opened every detail by now."""
    assert page.locator("#jobs tbody th").all_inner_texts() == ["test", "lint"]
    for cell in page.locator("#jobs td").all():
        box = cell.bounding_box()
        assert box["x"] + box["width"] <= width
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    flaky = page.locator("figure", has=page.locator(".cells"))
    run = flaky.locator("li").first
    assert run.is_visible() and re.search(
        r"2025-03-\d\d.*[0-9a-f]{12}.*test-\d+\.log:\d+", run.inner_text(), re.DOTALL
    )
    flaky.locator("summary").tap()
    assert not run.is_visible()
    assert page.locator("[title], svg title").count() == 0, "nothing is shown only on hover"


def main(cilog, pictures=None):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        folder = Path(folder)
        subprocess.run([sys.executable, ROOT / "examples/history.py", folder / "logs"], check=True)
        (folder / "hostile.log").write_text(HOSTILE)
        for name, log in (
            ("many", "logs"),
            ("one", ROOT / "examples/logs/gha.log"),
            ("hostile", "hostile.log"),
        ):
            (folder / f"{name}.html").write_bytes(
                subprocess.check_output([Path(cilog).resolve(), "report", "--html", log], cwd=folder)
            )
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for scheme, width in ("light", 1000), ("dark", 375):
            many, one, hostile = (
                check(browser, folder / f"{it}.html", scheme, width, pictures)
                for it in ("many", "one", "hostile")
            )
            assert [many.locator(it).count() for it in (".bars", ".cells", "svg")] == [1, 1, 1]
            check_table_and_runs(many, width)
            assert one.locator(".bar").count() > 3 and "<script>" in hostile.inner_text("pre")
    print("The pages load nothing, fit, and open by keyboard.")


if __name__ == "__main__":
    main(*sys.argv[1:])
