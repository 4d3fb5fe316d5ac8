"""What holds after any tap, in whatever order people play. None of this knows a rule's numbers."""

from collections import Counter
from itertools import permutations

from campaign.campaigns.models import Campaign
from campaign.characters.models import Character, Dossier
from campaign.encounters.actions.wizards import EDITS
from campaign.play.models import Action
from campaign.play.open_action import spent_in
from rules.d100.character.spent import FATE
from rules.d100.character.uses import REACTION

GIFT = "Gift"  # begins the name of each weapon that a player adds
NEVER_HEAL = {"attack", "test", "ask", "fear", "chase_round", "chase_catch", "initiative"}


class Moment:
    """The campaign between two taps."""

    def __init__(self, campaign):
        rows = list(Character.objects.filter(campaign=campaign, removed=False))
        self.people = {str(row.pk): row.profile for row in rows}
        self.fights = {str(row.pk): row.encounter_id for row in rows}
        self.bestiary = {row.pk: row.sheet for row in rows if row.in_bestiary}
        self.settings = Campaign.objects.values().get(pk=campaign.pk) | {"sequence": 0}
        self.log = dict(campaign.actions.values_list("pk", "status"))
        notes = Dossier.objects.filter(campaign=campaign).exclude(private_notes="")
        self.edits = set(notes.values_list("pk", "private_notes")) | {
            (who.id, each.name) for who in self.people.values() for each in who.weapons if GIFT in each.name
        }

    def ids(self, status):
        return {pk for pk, now in self.log.items() if now == status}


class Promises:
    def __init__(self, campaign):
        self.campaign, self.now = campaign, Moment(campaign)
        self.bestiary = self.now.bestiary
        self.spent = {}  # by each finished action
        self.docked = set()  # each action, and whoever had Fate taken away while it was open

    def check(self, url):
        before, self.now = self.now, Moment(self.campaign)
        finished = list(Action.objects.filter(pk__in=self.now.ids("done") - before.ids("done")))
        self.spent |= {each.pk: (each.encounter_id, spent_in([each])) for each in finished if each.wizard}
        for each in finished if url.endswith("/correct/") else ():  # the GM's word outranks what was spent
            self.spent.pop(each.pk, None)
        turned = Action.objects.filter(pk__in=set(self.now.ids("done")) ^ set(before.ids("done")))
        if any((each.plan or {}).get("deed") in EDITS for each in turned):  # these write up a sheet
            self.bestiary = self.now.bestiary
        assert self.now.bestiary == self.bestiary, "Play changed the bestiary"
        self._holds_have_both_ends(before, url)
        self._edits_stay(before, url)
        self._one_reaction_a_round()
        played = [each for each in finished if each.wizard in NEVER_HEAL]
        if played and played == finished and not _goes_through_the_log(url):
            self._what_the_gm_did_stands(before)
            self._fate_is_paid(before, played)
        else:
            docked = [old.id for old, new in self._pairs(before) if new.fate < old.fate]
            if [each.wizard for each in finished] != ["spend_fate"]:
                self.docked |= {(pk, key) for pk in self.now.log for key in docked}
        if url.endswith("/end/"):
            lost = Action.objects.filter(pk__in=before.ids("open") - self.now.ids("open"), prompted=False)
            assert not lost.exclude(status="done").exclude(wizard="initiative"), (
                "An action was withdrawn without a word"
            )

    def _pairs(self, before):
        return [(old, self.now.people[key]) for key, old in before.people.items() if key in self.now.people]

    def _holds_have_both_ends(self, before, url):
        people, fights = self.now.people, self.now.fights
        for who in people.values():
            for end, other_end in permutations(("holds", "held_by")):
                for key in getattr(who, end):
                    here = key in people and people[key].targetable and fights[key] == fights[who.id]
                    assert here and who.id in getattr(people[key], other_end), f"{who} grapples with nobody"
        for old, new in () if _goes_through_the_log(url) else self._pairs(before):
            if (old.holds or old.held_by) and not (new.holds or new.held_by):
                assert "grappled" not in new.conditions, f"{new} is still grappled"

    def _edits_stay(self, before, url):
        """Only the sheet's own form, or the log outside any fight, takes an edit back."""
        if "?edit=" not in url and not (_goes_through_the_log(url) and _action_at(url).encounter_id is None):
            assert before.edits <= self.now.edits, "A sheet's edit was lost"

    def _one_reaction_a_round(self):
        standing = (self.spent[pk] for pk in self.now.ids("done") & self.spent.keys())
        in_rounds = ((fight, each) for fight, spent in standing for each in spent if each.round)
        used = Counter((fight, each) for fight, each in in_rounds if each.what == REACTION)
        assert max(used.values(), default=0) <= 1, f"Two reactions in a round: {used}"

    def _what_the_gm_did_stands(self, before):
        assert self.now.settings == before.settings, "Play changed the settings"
        for old, new in self._pairs(before):
            if new.fate_threshold == old.fate_threshold:  # burning Fate does heal
                assert new.damage >= old.damage, f"The wounds of {new} were erased"
                assert new.fatigue >= old.fatigue, f"The Fatigue of {new} was erased"

    def _fate_is_paid(self, before, played):
        owed = Counter(
            each.who for action in played for each in self.spent[action.pk][1] if each.what == FATE
        )
        for old, new in self._pairs(before):
            excused = any((action.pk, old.id) in self.docked for action in played) and owed[old.id] > old.fate
            if new.fate_threshold == old.fate_threshold and not excused:
                assert old.fate - new.fate == owed[old.id], f"{new} spent {owed[old.id]} Fate, of {old.fate}"


def _goes_through_the_log(url):
    return url.endswith(("/undo/", "/redo/", "/rewind/", "/correct/"))


def _action_at(url):
    return Action.objects.get(pk=url.split("/")[-3])
