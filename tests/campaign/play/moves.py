"""Where each thing that people do in play is found: a game's screen, the links to follow, and a button."""

from dataclasses import dataclass, field

from django.urls import resolve

from campaign.characters.models import Character
from campaign.miniatures.battles import under_way
from campaign.miniatures.ogres.state import Skirmish
from campaign.play.models import Encounter


@dataclass
class Move:
    game: str
    trail: tuple
    button: str
    sends: dict = field(default_factory=dict)  # each a value, or a function of the button's address


def tap(game, *routes, **sends):
    return Move(game, routes[:-1], routes[-1], sends)


def form(game, *routes, **sends):
    """The last link leads to a form that is sent to its own address."""
    return Move(game, routes, routes[-1], sends)


def the_horror(url):
    return Character.objects.filter(name="Horror").earliest("pk").pk


def just_enough(url):
    """To put a figure down without killing it, so that it owes saves."""
    named = resolve(url).kwargs
    figure = under_way(Encounter.objects.get(pk=named["encounter_id"]), Skirmish).figure(named["figure"])
    return figure.stats.wounds - figure.taken


MOVES = {
    "attack": form("firefight", "firefight:attack"),
    "attack from a sheet": form("sheet", "firefight:attack"),
    "attack again": tap("firefight", "firefight:repeat"),
    "next turn": tap("firefight", "firefight:next_turn"),
    "add": form("firefight", "firefight:add"),
    "harm": tap("firefight", "characters:adjust"),
    "conditions": tap("firefight", "firefight:combatant", "characters:adjust"),
    "hide": tap("firefight", "firefight:combatant", "firefight:expose"),
    "place": tap("firefight", "firefight:combatant", "firefight:place"),
    "remove": tap("firefight", "firefight:combatant", "firefight:remove"),
    "end the fight": tap("firefight", "firefight:end"),
    "reuse the fight": tap("firefight", "firefight:reuse"),
    "ask": form("firefight", "asking:ask"),
    "add a horror": form("firefight", "firefight:add", who=the_horror, hidden="", count=1),
    "fear": form(
        "firefight", "asking:ask", test="Fear 2", other="", opponent="", opposing_test="", secret=""
    ),
    "deed": form("firefight", "at_the_table:search", "at_the_table:plan"),
    "test": form("sheet", "characters:test"),
    "power": form("sheet", "psychic:plan"),
    "adjust": tap("sheet", "characters:adjust"),
    "wound": tap("sheet", "characters:adjust", what="wound", amount=2),
    "revive": tap("sheet", "characters:adjust", what="revive"),
    "orders": tap("sheet", "characters:orders"),
    "spend Fate": tap("sheet", "characters:spend_fate"),
    "burn Fate": tap("sheet", "characters:burn_fate"),
    "run on": tap("chase", "chase:run_on"),
    "call the chase": tap("chase", "chase:call"),
    "stop running": tap("chase", "chase:stop"),
    "change gait": tap("chase", "chase:change_gait"),
    "change course": tap("chase", "chase:change_course"),
    "allocation volley": form("allocation", "allocation:shoot"),
    "allocation phase": tap("allocation", "allocation:end_phase"),
    "allocation ends": tap("allocation", "miniatures:end"),
    "evasion volley": form("evasion", "evasion:shoot"),
    "evasion phase": tap("evasion", "evasion:end_phase"),
    "evasion stance": tap("evasion", "evasion:stance"),
    "evasion marker": tap("evasion", "evasion:remove_marker"),
    "ogres initiative": tap("ogres", "ogres:initiative"),
    "ogres turn": tap("ogres", "ogres:next_turn"),
    "ogres attack": form("ogres", "ogres:attack"),
    "ogres spell": form("ogres", "ogres:spell"),
    "ogres harm": tap("ogres", "ogres:tools", "ogres:adjust"),
    "ogres fall": tap("ogres", "ogres:tools", "ogres:adjust", what="wound", amount=just_enough),
    "ogres help": tap("ogres", "ogres:tools", "ogres:medical_help"),
    "ogres saves": tap("ogres", "ogres:ask_saves"),
    "ogres horde": tap("ogres", "ogres:add_horde"),
    "ogres settings": tap("ogres", "ogres:settings"),
}

# For each wizard, moves that sooner or later complete it.
LEADS_TO = {
    "test": ["test"],
    "spend_fate": ["wound", "spend Fate"],
    "burn_fate": ["burn Fate"],
    "adjust": ["conditions"],
    "ask": ["ask"],
    "fear": ["add a horror"],
    "deed": ["deed"],
    "harmless_deed": ["deed"],
    "initiative": ["add"],
    "end_turn": ["next turn"],
    "attack": ["attack"],
    "power": ["power"],
    "chase_round": ["run on"],
    "chase_catch": ["run on", "call the chase"],
    "allocation_volley": ["allocation volley"],
    "allocation_morale": ["allocation phase"],
    "evasion_volley": ["evasion volley"],
    "ogres_initiative": ["ogres initiative"],
    "ogres_attack": ["ogres attack"],
    "ogres_spell": ["ogres spell"],
    "ogres_save": ["ogres fall", "ogres initiative", *["ogres turn"] * 3],
}

# Second thoughts: which actions they are about, and the button on such an action's page.
MEDDLING = [
    (["open"], "play:overrule"),
    (["open"], "play:back"),
    (["open"], "play:cancel"),
    (["done"], "play:undo"),
    (["done"], "play:rewind"),
    (["undone"], "play:redo"),
    (["undone", "withdrawn"], "play:again"),
]
