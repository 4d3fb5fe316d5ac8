"""The real parsers accept every command that the manual or `fateburn --help` gives, and have no others."""

import re
import shlex
from argparse import ArgumentParser
from unittest.mock import patch

import pytest
from django.core.management import BaseCommand, get_commands, load_command_class

from campaign.hosting.command import USAGE, inspection, resolve, serve
from tests.benchmarks.__main__ import SCENES
from tests.manual.pages import MANUAL, fenced, in_code, read
from tests.server import CHECKOUT

PROGRAM = re.compile(r"(?:python3 manage\.py|fateburn) (\w.*)")
WITHOUT_DJANGO = {
    "serve": serve.parse,
    "resolve": resolve.resolve,
    "odds": resolve.odds,
    "inspect": inspection.inspect,
}
PARSED = [*WITHOUT_DJANGO, *(name for name, app in get_commands().items() if app.startswith("campaign."))]
TABLE = read("docs/command-line.md").split("## Commands\n")[1].split("\n\n")[0]
SYNOPSES = dict(re.findall(r"(?m)^\| `(\w+)(.*?)` \|", TABLE))
IN_HELP = dict(re.findall(r"(?m)^  (\w+)(.*?)  ", USAGE))


class Built(Exception):
    """Stops a command once it has its parser, before it does anything."""


def parser_of(name):
    if name not in WITHOUT_DJANGO:
        return load_command_class(get_commands()[name], name).create_parser("fateburn", name)
    stopped = patch.object(ArgumentParser, "parse_args", autospec=True, side_effect=Built)
    with stopped as parse_args, pytest.raises(Built):
        WITHOUT_DJANGO[name]([])
    return parse_args.call_args.args[0]


def flags(text):
    return set(re.findall(r"--[a-z][\w-]+", text))


def shell_lines(doc):
    return [line for block in fenced(doc, "sh") for line in block.splitlines()]


def commands_in(doc):
    service = re.findall(r"(?m)^ExecStart=\S*/(.*)", read(doc))
    mentioned = [code for code in in_code(doc) if not re.fullmatch(r"fateburn \w+", code)]
    lines = [*shell_lines(doc), *service, *mentioned]
    return [found[1] for line in lines if (found := PROGRAM.match(line))]


@pytest.mark.parametrize("line", sorted({line for doc in MANUAL for line in commands_in(doc)}))
def test_the_command_is_accepted(line):
    name, *arguments = shlex.split(line, comments=True)
    if name == "test":
        assert all((CHECKOUT / path).exists() for path in arguments)
    elif name == "benchmark":
        assert set(arguments) <= set(SCENES)
    else:
        assert parser_of(name).parse_known_args(arguments)[1] == []


@pytest.mark.parametrize("doc", ["README.md", "docs/command-line.md"])
def test_no_shell_line_escapes_that_check(doc):
    assert shell_lines(doc)
    assert all(PROGRAM.match(line) for line in shell_lines(doc))


def test_the_table_and_the_help_list_every_command():
    assert set(SYNOPSES) == set(IN_HELP) == {*PARSED, "test", "benchmark", "help"}


@pytest.mark.parametrize("name", PARSED)
def test_the_table_lists_every_flag(name):
    everyones = flags(BaseCommand().create_parser("fateburn", name).format_help())
    assert flags(SYNOPSES[name]) == flags(parser_of(name).format_help()) - everyones


@pytest.mark.parametrize("name", PARSED)
def test_a_synopsis_is_accepted_with_and_without_its_options(name):
    for synopsis in (SYNOPSES[name], IN_HELP[name]):
        for written in (re.sub(r"\[.*?\]", "", synopsis), re.sub(r"[\[\]]", "", synopsis)):
            assert parser_of(name).parse_known_args(re.sub(r"[A-Z]+", "1", written).split())[1] == []
