from campaign.play.templatetags.story import folded, story
from rules.story import Line, Tone

LINES = [Line(f"Line {number}.") for number in range(1, 14)]


def test_a_long_story_is_folded_down_to_how_it_ends():
    earlier, ending = folded(LINES).split("</details>")
    assert "8 earlier lines" in earlier and story(LINES[:8]) in earlier
    assert ending == f"</li>{story(LINES[8:])}"


def test_a_death_is_never_folded_away():
    earlier, ending = folded([Line("Vex dies.", Tone.GRAVE), *LINES]).split("</details>")
    assert "Vex dies." in ending and "Vex dies." not in earlier


def test_a_shorter_one_is_left_whole():
    assert folded(LINES[:12]) == story(LINES[:12])
