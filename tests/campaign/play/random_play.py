"""An evening of every game, played by people who tap whatever the pages offer, and then taken back."""

import re
import sys
from collections import Counter
from contextlib import contextmanager
from itertools import permutations, takewhile
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from django.apps import apps
from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character
from campaign.library import starter
from campaign.play import sitting
from campaign.play.models import Action, Encounter, PlayState
from campaign.play.wizard import WIZARDS
from rules.d100.powers import Power
from rules.d100.profile import Reacts
from rules.d100.weapon import Weapon
from tests.campaign.play.controls import buttons_to, links_to, route_of
from tests.campaign.play.moves import LEADS_TO, MEDDLING, MOVES
from tests.campaign.table import BOSS

DONE, OPEN = Action.Status.DONE, Action.Status.OPEN
POWERS = (Power("Glimpse", effect="See round a corner."), Power("Scorch", weapon=Weapon("Scorch")))
PATIENCE = 40  # steps of one wizard, or tries at reaching one
DICE = st.integers(min_value=0, max_value=2**32)


def play_state(campaign):
    """Every table that the gate writes. A removed row counts as one that was never made."""
    models = [model for model in apps.get_models() if issubclass(model, PlayState)]
    state = {
        (model.__name__, row["id"]): row
        for model in models
        for row in model.objects.filter(campaign=campaign, removed=False).values()
    }
    return state | {
        ("Campaign", campaign.pk): Campaign.objects.values().get(pk=campaign.pk) | {"sequence": 0}
    }


@contextmanager
def forgotten():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Evening(RuleBasedStateMachine):
    def __init__(self, table, tally):
        super().__init__()
        self.table, self.tally, self.completed, self.random = table, tally, Counter(), Random(0)
        self.actions = Action.objects.filter(campaign=table.campaign)
        self.start, self.taps = None, []
        self.savepoint = transaction.savepoint()
        self.dice = patch.object(sitting, "secrets", SimpleNamespace(randbelow=self.random.randrange))
        self.dice.start()

    @initialize(dice=DICE, wizards=st.permutations(sorted(LEADS_TO)))
    def begins(self, dice, wizards):
        assume(dice)  # Hypothesis's first example is always the dullest
        self.arms_everyone_and_tries_every_wizard(dice, wizards)

    def arms_everyone_and_tries_every_wizard(self, dice, wizards):
        self.random.seed(dice)
        armoury = list(starter.weapons().values())
        for each in Character.objects.filter(campaign=self.table.campaign).order_by("pk"):
            weapons, reacts = tuple(self.random.sample(armoury, 4)), self.random.choice(list(Reacts))
            self.table.give(each.name, weapons=weapons, reacts=reacts, psy_rating=3, powers=POWERS)
        self.table.give("Vex", fate=4, fate_threshold=4)
        self.table.write_up(BOSS.but(name="Horror", fear=2))
        self.start = self.now = play_state(self.table.campaign)
        for wizard in wizards:
            for tries in range(1, PATIENCE):
                if self.completed[wizard]:
                    break
                if tries % 8 == 0:  # whoever could do it may be dead by now
                    self._rewind_everything()
                for name in LEADS_TO[wizard]:
                    self._make(MOVES[name], self.table.gm)
                    self._settle()
        for status, route in MEDDLING:
            for _ in range(PATIENCE):
                if self.completed[route]:
                    break
                self.thinks_again(
                    (status, route), self.random.choice(["test", "attack"]), self.random.randrange(3)
                )

    @rule(move=st.sampled_from(sorted(MOVES)), dice=DICE)
    def plays(self, move, dice):
        self.random.seed(f"{dice} {len(self.taps)}")
        self._make(MOVES[move], self._anyone())
        self._settle()

    @rule(move=st.sampled_from(sorted(MOVES)), steps=st.integers(0, 3))
    def leaves_something_open(self, move, steps):
        self._make(MOVES[move], self._anyone())
        self._settle(steps)

    @rule(meddling=st.sampled_from(MEDDLING), move=st.sampled_from(sorted(MOVES)), steps=st.integers(0, 4))
    def thinks_again(self, meddling, move, steps):
        self.leaves_something_open(move, steps)
        status, route = meddling
        if recent := list(self.actions.filter(status__in=status).order_by("-pk")[:4]):
            page = self.random.choice(recent).get_absolute_url()
            self._use(self._anyone(), page, route)
            self._use(self.table.gm, page, "play:correct")
        self._settle()

    @rule()
    def looks_round(self):
        """The test client raises any crash."""
        table = self.table
        shown = [*self._rows(Encounter), *self._rows(Character)[:2], *self.actions.order_by("-pk")[:2]]
        for url in (table.home, table.log, *(each.get_absolute_url() for each in shown)):
            assert self._anyone().opens(url).status < 500, url

    def teardown(self):
        try:
            if self.start and not sys.exc_info()[0]:
                self.looks_round()
                self._rewind_everything()
                assert self.table.player.reads()
                assert self.table.gm.reads()
                self.tally += self.completed
        finally:
            self.dice.stop()
            transaction.savepoint_rollback(self.savepoint)

    def _rewind_everything(self):
        """A rewind keeps to one encounter, so the log goes back a run at a time."""
        while done := list(self.actions.filter(status=DONE).order_by("-number", "-pk")):
            *_, first = takewhile(lambda each: each.encounter_id == done[0].encounter_id, done)
            self.table.gm.rewinds(first)
            assert not self.actions.filter(pk=first.pk, status=DONE), f"“{first}” cannot be rewound"
        self.now = play_state(self.table.campaign)
        assert self.now == self.start

    def _make(self, move, person):
        """Go from a game's screen, link by link, to a button."""
        url = self._screen(move.game) if move.game else self.table.home
        for route in move.trail:
            links = links_to(route, self._read(person, url))
            if not links:
                return
            url = self.random.choice(links)
        self._use(person, url, move.button, **move.sends)

    def _screen(self, game):
        if game == "sheet":
            fighting = [each for each in self._rows(Character) if each.encounter_id or each.profile.is_pc]
            return self.random.choice([fighting[0], self.random.choice(fighting)]).get_absolute_url()
        for begun in (False, True):
            running = [each for each in self._rows(Encounter) if each.kind == game and each.running]
            if running or begun:
                return running[-1].get_absolute_url() if running else self.table.home
            self._begin(game)

    def _begin(self, game):
        gm, campaign = self.table.gm, self.table.campaign.pk
        if game == "chase":
            form = reverse("chase:create", args=[campaign])
            fight = f"?fight={self.table.fight.pk}" if self.random.random() < 0.5 else ""
            self._use(gm, form + fight, "chase:create", name="The Run", points=self.random.randint(1, 2))
        elif game == "firefight":
            self._tap(gm, reverse("firefight:create", args=[campaign]), {"name": "Another"})
            screen = self._rows(Encounter)[-1].get_absolute_url()
            self._use(gm, screen + "add/", "firefight:add")
            self._use(gm, screen, "firefight:start")
        else:
            self._tap(gm, reverse("miniatures:demo", args=[campaign, game]), {})

    def _settle(self, steps=PATIENCE):
        """Answer the newest questions. What the rules open next by themselves is left for later."""
        unfinished = self.actions.filter(status=OPEN).order_by("pk")
        for action in list(unfinished)[::-1][:2]:
            for _ in range(steps):
                if not unfinished.filter(pk=action.pk).exists():
                    break
                page, routes = action.get_absolute_url(), ("play:answer", "play:confirm")
                if not (self._use(self._anyone(), page, *routes) or self._use(self.table.gm, page, *routes)):
                    self.table.gm.tries.cancels(action)  # it has been overtaken, as by a death

    def _use(self, person, url, *routes, **sends):
        """Fill in a form that the page offers, more soberly each time that it is refused."""
        buttons = buttons_to(routes, url, self._read(person, url))
        rolling = [each for each in buttons if "faces" not in each.fields or each.sends]
        for whim in (0.5, 0.2, 0.2, 0.1, 0) if buttons else ():
            button = self.random.choice(buttons if whim == 0.5 else rolling or buttons)
            before = self._sequence()
            fixed = {name: each(button.url) if callable(each) else each for name, each in sends.items()}
            response = self._tap(person, button.url, button.filled(self.random, whim) | fixed)
            if "again=" in (form := response.headers.get("HX-Redirect", "")):
                self.completed[route_of(button.url)] += 1
                return self._use(person, form, route_of(form))
            if self._sequence() != before:
                self.completed[route_of(button.url)] += 1
                return True
        return False

    def _tap(self, person, url, fields):
        before, log = self.now, dict(self.actions.values_list("pk", "status"))
        response = person.tries.taps(url, **fields)
        self.taps.append((url, fields, response.status))
        assert response.status < 500, self.taps[-1]
        if response.status == 422:
            return response
        self.now = play_state(self.table.campaign)
        self._check_ties()
        done = list(self.actions.filter(status=DONE).order_by("-number", "-pk").only("wizard", "campaign"))
        if not re.search(r"/(undo|redo|rewind)/$", url):
            self._check_undo([each for each in done if log.get(each.pk) != DONE], before)
        return response

    def _check_ties(self):
        """No bestiary entry is hurt, and every hold has both its ends."""
        sheets = {str(pk): row for (model, pk), row in self.now.items() if model == "Character"}
        for key, row in sheets.items():
            if row["kind"] != "pc" and not row["encounter_id"]:
                assert not any(map(row["sheet"].get, ("damage", "fatigue", "conditions"))), self.taps[-1]
            for end, other_end in permutations(("holds", "held_by")):
                for other in row["sheet"].get(end, ()):
                    assert key in sheets[other]["sheet"].get(other_end, ()), self.taps[-1]

    def _check_undo(self, done, before):
        """Whatever a tap changed is in the log, and can be undone and redone exactly."""
        self.completed.update(each.wizard for each in done)
        with forgotten():
            for action in done:
                self.table.gm.taps(action.get_absolute_url() + "undo/")
            after = play_state(self.table.campaign) if done else self.now
            assert after == before, self.taps[-1]
            for action in reversed(done):
                self.table.gm.taps(action.get_absolute_url() + "redo/")
            assert not done or play_state(self.table.campaign) == self.now, self.taps[-1]

    def _read(self, person, url):
        page = person.opens(url)
        assert page.status < 500, url
        return page.markup

    def _anyone(self):
        return self.random.choice([self.table.gm] * 4 + [self.table.player, self.table.other_player])

    def _rows(self, model):
        return list(model.objects.filter(campaign=self.table.campaign, removed=False).order_by("pk"))

    def _sequence(self):
        return Campaign.objects.values_list("sequence").get(pk=self.table.campaign.pk)


def play_evenings(table, *, evenings, moves, seeded):
    """Counts completed wizards and routes. No wizard or second thought may be left out."""
    completed = Counter()
    limits = settings(
        max_examples=evenings,
        stateful_step_count=moves,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(seeded)(lambda: Evening(table, completed)), settings=limits)
    missed = {*WIZARDS, *(route for _, route in MEDDLING)} - completed.keys()
    assert not missed, f"Never completed: {missed}. A new wizard needs its way in `moves.py`."
    return completed
