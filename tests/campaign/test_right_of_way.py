from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from django.urls import reverse

from campaign import right_of_way
from campaign.right_of_way import Lane, Lanes


@pytest.mark.parametrize(
    ("path", "query", "lane"),
    [
        ("/c/1/characters/2/", "", Lane.PEOPLE),
        ("/c/1/journal/", "q=seen&unseen=1", Lane.PEOPLE),
        ("/c/1/characters/2/", "before=9&seen=4", Lane.POLLS),
        ("/c/1/firefights/1/attack/2/", "mode=semi&hints=1", Lane.ODDS),
        (reverse("play:hints", args=[1, 2]), "revision=1", Lane.ODDS),
        (reverse("forecast:batch", args=[1, 2]), "seed=1", Lane.ODDS),
    ],
)
def test_each_request_has_its_lane(path, query, lane):
    assert Lane.of(path, query) is lane


def test_no_crowd_of_polls_takes_the_thread_that_a_tap_needs():
    def channel(query, service):
        request = SimpleNamespace(error=None, path="/", query=query)
        return SimpleNamespace(requests=[request], service=service, cancel=lambda: None)

    lanes, tapped, released = Lanes(), Event(), Event()
    for _ in range(50):
        lanes.add_task(channel("seen=1", released.wait))
    lanes.add_task(channel("", tapped.set))
    try:
        assert tapped.wait(30)
    finally:
        released.set()
        lanes.shutdown()


def test_a_page_that_is_catching_up_waits_for_a_tap_but_a_tap_waits_for_nothing(rf, monkeypatch):
    monkeypatch.setattr(right_of_way, "PATIENCE", 30)
    monkeypatch.setattr(right_of_way, "HEAD_START", 30)
    served, begun, may_finish = [], Event(), Event()

    def view(request):
        if request.path == "/slow":
            begun.set()
            may_finish.wait(30)
        served.append(request.path)

    site = right_of_way.taps_go_first(view)
    with ThreadPoolExecutor(3) as threads:
        threads.submit(site, rf.post("/slow"))
        begun.wait(30)
        threads.submit(site, rf.get("/page?seen=1"))
        threads.submit(site, rf.post("/tap")).result()
        may_finish.set()
    assert served == ["/tap", "/slow", "/page"]
