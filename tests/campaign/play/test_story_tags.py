from campaign.play.templatetags.story import folded, story
from rules.story import Line

LINES = [Line(f"Line {number}.") for number in range(1, 17)]


def test_a_long_story_is_folded_down_to_how_it_ends():
    earlier, ending = folded(LINES).split("</details>")
    assert "11 earlier lines" in earlier and story(LINES[:11]) in earlier
    assert ending == f"</li>{story(LINES[11:])}"


def test_a_shorter_one_is_left_whole():
    assert folded(LINES[:15]) == story(LINES[:15])
