"""The test that the GM asks for, and the Fear test that the rules do."""

from campaign.campaigns.models import Campaign
from campaign.characters.roster import everyone, profiles, store
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.state import KIND as FIREFIGHT
from campaign.play import driver
from campaign.play.gate import Gate, locked
from campaign.play.models import Action, Encounter
from campaign.play.viewer import Viewer
from campaign.play.wizard import Heading, Wizard, register
from rules.d100.asked_test import AskedTest, Terms, asked_test
from rules.d100.fear import Creature, Facing, Fright, face_in_a_fight, frights, having_faced
from rules.d100.profile import Exposure, Profile
from rules.ids import Key
from rules.questions import Procedure
from rules.record import Record, Refused
from rules.story import GM, Line, Tone


class AskPlan(Terms, frozen=True, kw_only=True):
    characters: tuple[Key, ...]
    opponent: Key = ""


@register
class AskForTest(Wizard[AskPlan, AskedTest, list[Profile]]):
    name, plan_type, setup_type, instant = "ask", AskPlan, AskedTest, True

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: AskPlan) -> AskedTest:
        found = profiles(campaign, filter(None, (*plan.characters, plan.opponent)))
        opponent = found.get(plan.opponent)
        if opponent and not opponent.is_pc and not _is_in_play(campaign, opponent):
            opponent = opponent.but(exposure=Exposure.HIDDEN)
        return AskedTest(
            rules=campaign.ruleset,
            characters=tuple(found[key] for key in plan.characters),
            opponent=opponent,
            **plan.besides("characters", "opponent"),
        )

    def heading(self, setup: AskedTest) -> Heading:
        test = f"Fear {setup.fear}" if setup.fear else setup.trial(setup.characters[0]).label
        against = f" against {setup.opponent}" if setup.opponent else ""
        why = f" ({setup.reason})" if setup.reason else ""
        asks = "Secret test of" if setup.secret else "The GM asks for"
        return Heading(f"{asks} {test}{against}{why}", GM, secret=setup.secret)

    def procedure(self, setup: AskedTest) -> Procedure[list[Profile]]:
        return asked_test(setup)

    def apply(self, gate: Gate, plan: AskPlan, outcome: list[Profile]) -> None:
        """Only Fate changes: an opponent may have been hidden for this action alone."""
        live = profiles(gate.campaign, (who.id for who in outcome))
        store(gate, (live[who.id].but(fate=who.fate) for who in outcome))


def _is_in_play(campaign: Campaign, npc: Profile) -> bool:
    running = everyone(campaign).filter(encounter__stage=Encounter.Stage.RUNNING, encounter__removed=False)
    return running.filter(pk=npc.id).exists()


class FearPlan(Record, frozen=True):
    character: Key
    fright: Fright


@register
class FaceFear(Wizard[FearPlan, Facing, Profile]):
    """Each test is an action of its own, so nobody waits for anyone else. It prompts that PC's next."""

    name, plan_type, setup_type, instant = "fear", FearPlan, Facing, True
    version, solitary = 2, True

    def set_up(self, campaign: Campaign, encounter: Encounter | None, plan: FearPlan) -> Facing:
        fight, cause = Fight.under_way(encounter), plan.fright.cause
        who = fight.combatant(plan.character)
        if cause.kind in who.fears_faced:
            raise Refused(f"{who} has already faced that in this fight.")
        seen = next((npc for npc in _in_view(fight) if Creature.of(npc) == cause), None)
        if seen is None:
            raise Refused("What caused this Fear test is no longer in view. The GM can cancel it.")
        # A creature that goes by another name does not give its kind away.
        sight = cause.kind if seen.name.startswith(cause.kind) else seen.name
        return Facing(campaign.ruleset, who, plan.fright, sight)

    def heading(self, setup: Facing) -> Heading:
        who = setup.character
        return Heading(f"{who} faces {setup.sight}: Fear {setup.fright.cause.fear}", who.seat)

    def procedure(self, setup: Facing) -> Procedure[Profile]:
        _, who = yield from face_in_a_fight(setup)
        return who

    def apply(self, gate: Gate, plan: FearPlan, outcome: Profile) -> None:
        store(gate, [outcome])

    def afterwards(self, viewer: Viewer, encounter: Encounter | None, outcome: Profile) -> str:
        if encounter:
            ask_for_fear(viewer, encounter, only=outcome.id)
        return ""


def ask_for_fear(viewer: Viewer, encounter: Encounter, *, only: str = "") -> None:
    """Ask each PC who can see, and has no Fear test open, for the worst one that they owe."""
    if encounter.kind != FIREFIGHT or not encounter.running:
        return
    with locked(viewer.campaign):
        fight = Fight(encounter)
        creatures = [Creature.of(npc) for npc in _in_view(fight) if npc.targetable]
        busy = _still_testing(viewer, encounter)
        for who in fight.combatants.values():
            if not who.is_pc or who.id in busy or only not in ("", who.id):
                continue
            owed = frights(viewer.campaign.ruleset, creatures, who.fears_faced)
            if owed and who.targetable and not who.unconscious:
                driver.prompt(viewer, FaceFear, FearPlan(who.id, owed[0]), encounter)


def waive_fear(gate: Gate, test: Action, *, everyone: bool) -> None:
    """The cause counts as faced, with no test: by the one who was asked, or by every PC in the fight."""
    if test.wizard != FaceFear.name or test.status != Action.Status.OPEN:
        raise Refused("That Fear test is no longer open, so there is nothing to waive.")
    plan, fight = driver.plan_of(test), Fight.under_way(test.encounter)
    setup = FaceFear().set_up(gate.campaign, test.encounter, plan)
    spared = [who for who in fight.combatants.values() if who.is_pc] if everyone else [setup.character]
    store(gate, (having_faced(who, plan.fright) for who in spared))
    whom = "Nobody need" if everyone else f"{setup.character} need not"
    gate.tell(Line(f"{whom} test for Fear of {setup.sight}.", Tone.NOTE))


def _still_testing(viewer: Viewer, encounter: Encounter) -> set[str]:
    """Who has a Fear test open, once those whose cause is waived, hidden again or gone are withdrawn."""
    seats = set()
    for action in Action.objects.filter(encounter=encounter, wizard=FaceFear.name, status=Action.Status.OPEN):
        try:
            FaceFear().set_up(viewer.campaign, encounter, driver.plan_of(action))
        except Refused:
            driver.withdraw_locked(action)
        else:
            seats.add(action.seat)
    return seats


def _in_view(fight: Fight) -> list[Profile]:
    return [who for who in fight.combatants.values() if not who.is_pc and not who.hidden]
