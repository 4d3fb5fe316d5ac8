"""In Chromium: from the GM's tap until a player's page shows it, and what an idle table asks for."""

import os
import shutil
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.stopwatch import Row, cookies

WARM_UP, TAPS, IDLE = 4, 30, 30_000
MOST_OF_THE_WAIT = 0.25
NOTE_TAPS = "addEventListener('click', () => (window.tapped = Date.now()), true)"
NOTE_CHANGES = """new MutationObserver(() => (window.changed = Date.now()))
    .observe(document, {subtree: true, attributeFilter: ["data-seen"]})"""


def measure(release):
    found = []
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium")
        )
        for site in (release.then, release.now):
            with site() as server:
                found.append(watch(chromium, server, release.scenes[-1]))
    (wait_then, idle_then), (wait_now, idle_now) = found
    return [
        Row("a tap to another screen", wait_then, wait_now, MOST_OF_THE_WAIT),
        Row("requests by two idle pages in 30 s", idle_then, idle_now, 0),
    ]


def watch(chromium, server, scene):
    def opened(place, width, script):
        page = chromium.new_page(base_url=server.url, viewport={"width": width, "height": 800})
        jar = cookies(server.port, scene.sessions[place])
        page.context.add_cookies([{"name": name, "value": jar[name], "url": server.url} for name in jar])
        page.add_init_script(script)
        page.goto(scene.pages[place])
        return page

    laptop, phone = opened(0, 1280, NOTE_TAPS), opened(1, 360, NOTE_CHANGES)
    waits, luck = [], Random(40_000)
    for tap in range(WARM_UP + TAPS):
        laptop.get_by_label("Wounds for Ysolde Varn").fill("1")
        phone.evaluate("window.changed = 0")
        laptop.wait_for_timeout(luck.uniform(750, 1500))  # so that it falls anywhere between two polls
        laptop.get_by_label(("Wound Ysolde Varn", "Heal Ysolde Varn")[tap % 2]).click()
        laptop.wait_for_timeout(1000)  # asking the pages meanwhile would slow them
        waits.append(
            phone.wait_for_function("window.changed").json_value() - laptop.evaluate("window.tapped")
        )
    requests = []
    for page in (laptop, phone):
        page.on("request", lambda request: requests.append(request))
    laptop.wait_for_timeout(IDLE)
    for page in (laptop, phone):
        page.close()
    return median(waits[WARM_UP:]), len(requests)
