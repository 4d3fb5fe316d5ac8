import re

from campaign.characters.templatetags.body import PLACES, in_words
from campaign.play.templatetags.story import folded, story
from rules.story import Line, Tone

LINES = [Line(f"Line {number}.") for number in range(1, 14)]


def test_a_long_story_is_folded_down_to_how_it_ends():
    earlier, ending = folded(LINES).split("</details>")
    assert "8 earlier lines" in earlier and story(LINES[:8]) in earlier
    assert ending == f"</li>{story(LINES[8:])}"


def test_a_death_is_never_folded_away_nor_moved():
    death = Line("Vex dies.", Tone.GRAVE)
    markup = folded([*LINES[:3], death, *LINES[3:]])
    assert re.findall(r"Line \d+|Vex dies", markup) == [
        line.text[:-1] for line in (*LINES[:3], death, *LINES[3:])
    ]
    assert re.sub("<li class=.earlier.*?</details></li>", "", markup) == story([death, *LINES[8:]])


def test_a_shorter_one_is_left_whole():
    assert folded(LINES[:12]) == story(LINES[:12])


def test_the_figure_is_read_aloud_with_only_what_it_shows():
    body = {place: {"armour": None, "hits": 0} for place in PLACES}
    body |= {"head": {"armour": 0, "hits": 1}, "left_leg": {"armour": None, "hits": 2}}
    assert in_words(body) == "Hit locations. Head: armour 0, 1 hit. Left leg: 2 hits."
