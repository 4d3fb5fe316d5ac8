from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from django.urls import reverse

from campaign.server import right_of_way
from campaign.server.right_of_way import Lane, Queues


@pytest.mark.parametrize(
    ("path", "query", "lane"),
    [
        ("/c/1/characters/2/", "", Lane.PAGES),
        ("/c/1/journal/", "q=seen&unseen=1", Lane.PAGES),
        ("/c/1/characters/2/", "before=9&seen=4", Lane.POLLS),
        ("/c/1/firefights/1/attack/2/", "mode=semi&hints=1", Lane.ODDS),
        (reverse("play:hints", args=[1, 2]), "revision=1", Lane.ODDS),
        (reverse("forecast:show", args=[1, 2]), "seed=1", Lane.ODDS),
    ],
)
def test_each_request_has_its_lane(path, query, lane):
    assert Lane.of("GET", path, query) is lane


def test_a_post_is_a_tap_unless_it_only_carries_a_forecast():
    assert Lane.of("POST", "/c/1/log/2/answer/", "") is Lane.TAPS
    assert Lane.of("POST", reverse("forecast:batch", args=[1, 2]), "") is Lane.ODDS


def test_no_crowd_of_polls_takes_the_thread_that_a_tap_needs():
    def channel(query, service):
        request = SimpleNamespace(error=None, command="GET" if query else "POST", path="/", query=query)
        return SimpleNamespace(requests=[request], service=service, cancel=lambda: None)

    queues, tapped, released = Queues(), Event(), Event()
    for _ in range(50):
        queues.add_task(channel("seen=1", released.wait))
    queues.add_task(channel("", tapped.set))
    try:
        assert tapped.wait(30)
    finally:
        released.set()
        queues.shutdown()


def test_a_page_that_is_catching_up_waits_for_a_tap_but_a_tap_waits_for_nothing(rf, monkeypatch):
    monkeypatch.setattr(right_of_way, "PATIENCE", 30)
    monkeypatch.setattr(right_of_way, "HEAD_START", 30)
    served, begun, may_finish = [], Event(), Event()

    def view(request):
        right_of_way.give_way()
        if request.path == "/slow":
            begun.set()
            may_finish.wait(30)
        served.append(request.path)

    site = right_of_way.take_turns(view)
    with ThreadPoolExecutor(3) as threads:
        threads.submit(site, rf.post("/slow"))
        begun.wait(30)
        threads.submit(site, rf.get("/page?seen=1"))
        threads.submit(site, rf.post("/tap")).result()
        may_finish.set()
    assert served == ["/tap", "/slow", "/page"]
