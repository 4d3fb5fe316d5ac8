import pytest

from rules.d100.odds import unknown


@pytest.fixture
def no_rule_files(monkeypatch):
    """As if our own house rules were written somewhere other than in hooks."""
    monkeypatch.setattr(unknown, "file_of", lambda switch: None)
    unknown.unknown_house_rule.cache_clear()
    yield
    unknown.unknown_house_rule.cache_clear()
