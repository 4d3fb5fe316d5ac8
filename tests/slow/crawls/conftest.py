import pytest
from django.test.signals import template_rendered


@pytest.fixture(autouse=True)
def no_copies_of_contexts(monkeypatch):
    """The test client keeps the context of every template, which a crawl never reads."""
    monkeypatch.setattr(template_rendered, "send", lambda *_, **__: [])
