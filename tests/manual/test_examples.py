"""Each example prints what the manual shows. tests/slow/hosting/test_proxy.py runs the one for nginx."""

import json
import re
import shlex

import pytest

from campaign.hosting.command import main
from rules.cases import PROCEDURES
from rules.d100.attack.declaration import Attack
from rules.d100.character.profile import Profile
from rules.d100.character.weapon import Weapon
from tests.manual.pages import MANUAL, fenced, in_code, read

SAVED = re.compile(r"Save this as\s`([\w.]+)`:\n\n```\w+\n(.*?)```", re.DOTALL)
EXAMPLES = [(doc, *block.split("\n", 1)) for doc in MANUAL for block in fenced(doc, "console")]


def part_of(result, shown):
    """The result without the keys that the manual leaves out."""
    if isinstance(shown, dict):
        return {key: part_of(result[key], inner) for key, inner in shown.items()}
    if isinstance(shown, list):
        return [part_of(*pair) for pair in zip(result, shown, strict=True)]
    return result


@pytest.mark.parametrize(("doc", "line", "shown"), EXAMPLES, ids=[line for _, line, _ in EXAMPLES])
def test_it_prints_what_is_shown(doc, line, shown, tmp_path, monkeypatch, capsys):
    for name, text in SAVED.findall(read(doc)):
        (tmp_path / name).write_text(text, "utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", shlex.split(line.removeprefix("$ ")))

    with pytest.raises(SystemExit, match=r"^0$"):
        main()

    assert part_of(json.loads(capsys.readouterr().out), json.loads(shown)) == json.loads(shown)


def test_no_example_is_left_unrun():
    given = {(doc, word) for doc, line, _ in EXAMPLES for word in line.split()}
    run = {text for doc in MANUAL for name, text in SAVED.findall(read(doc)) if (doc, name) in given}
    assert run
    assert run == {block for doc in MANUAL for block in fenced(doc, "json", "csv", "text")}


def test_the_case_format_names_every_procedure_and_field():
    fields = [name for record in (Profile, Weapon, Attack) for name in record.__struct_encode_fields__]
    assert {*PROCEDURES, *fields} - set(in_code("docs/cases.md")) == {"rules"}
