import pytest
from django.template import engines
from django.utils.safestring import mark_safe

from campaign.characters.projection import Bar
from campaign.play.templatetags.memo import Drawings


def drawer(source):
    return engines["django"].from_string("{% load memo %}" + source).render


def test_a_block_is_drawn_once_for_each_set_of_values(monkeypatch):
    drawn = []
    monkeypatch.setattr(Bar, "note", lambda bar: drawn.append(bar.left) or "", raising=False)
    draw = drawer("{% memo bar %}{{ bar.note }}{{ bar.left }}/{{ bar.total }}{% endmemo %}")
    assert [draw({"bar": Bar(left, 12)}) for left in (12, 7, 12, 7)] == ["12/12", "7/12", "12/12", "7/12"]
    assert drawn == [12, 7]


def test_a_block_sees_only_what_it_names():
    draw = drawer("{% memo left=bar.left %}{{ left }}{{ notes }}{{ bar }}{% endmemo %}")
    assert draw({"bar": Bar(3, 12), "notes": "a traitor"}) == "3"


def test_two_blocks_with_the_same_values_keep_their_own_markup():
    assert drawer("{% memo n %}a{{ n }}{% endmemo %} {% memo n %}b{{ n }}{% endmemo %}")({"n": 1}) == "a1 b1"


def test_text_stays_text_after_markup_of_the_same_spelling():
    draw = drawer("{% memo name %}{{ name }}{% endmemo %}")
    assert (draw({"name": mark_safe("<b>")}), draw({"name": "<b>"})) == ("<b>", "&lt;b&gt;")


def test_a_model_is_refused(gm):
    with pytest.raises(TypeError, match="plain data, not a User"):
        drawer("{% memo who %}{{ who }}{% endmemo %}")({"who": gm})


def test_when_it_is_full_the_drawing_wanted_longest_ago_goes():
    drawings, (first, second, third) = Drawings(room=10), ((None, key) for key in (b"1", b"2", b"3"))
    drawings.keep(first, "aaaa")
    drawings.keep(second, "bbbb")
    drawings.find(first)
    drawings.keep(third, "cccc")
    assert [drawings.find(key) for key in (first, second, third)] == ["aaaa", None, "cccc"]
