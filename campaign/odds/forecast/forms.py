"""What a GM may change about a forecast, all of it kept in the address."""

from typing import Any

from django import forms
from django.http import QueryDict

from campaign.campaigns.models import Campaign
from campaign.characters.roster import party
from campaign.encounters.firefight.combatants import free_pcs
from campaign.encounters.firefight.fight import Fight
from campaign.encounters.firefight.their_turn import scene_of
from campaign.odds.forecast.batches import Order
from campaign.play.planning import offer
from rules.d100.attack.declaration import Band
from rules.d100.character.profile import Profile, Side
from rules.d100.forecast.scene import Gap, Place, Policy

AS_IT_STANDS = "kept"
FIGHTS = (200, 1000, 5000)
LARGEST_SEED = 999_999_999


class ForecastForm(forms.Form):
    policy = forms.ChoiceField(
        choices=[(each.value, each.label) for each in Policy], widget=forms.RadioSelect
    )
    range = forms.ChoiceField(label="Opening range", widget=forms.RadioSelect)
    pcs = forms.MultipleChoiceField(
        label="Who comes",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one PC. If there is none to tick, add one to the roster.",
            "invalid_choice": "One of those PCs can no longer come. Tick the party again.",
        },
    )
    fights = forms.TypedChoiceField(
        coerce=int, choices=[(each, f"{each:,}") for each in FIGHTS], widget=forms.RadioSelect
    )
    seed = forms.IntegerField(min_value=0, max_value=LARGEST_SEED)
    ticked = forms.BooleanField(required=False, widget=forms.HiddenInput)  # tells no PCs from not saying

    def __init__(self, campaign: Campaign, fight: Fight, query: QueryDict) -> None:
        self.campaign, self.fight = campaign, fight
        running = fight.encounter.running
        rows = [row for row in party(campaign) if row.profile.targetable]
        self.party = {str(row.pk): row.profile for row in rows}
        free = set() if running else set(free_pcs(campaign).values_list("pk", flat=True))
        placed = running or fight.state.board is not None
        usual: dict[str, Any] = {
            "policy": Policy.USUAL.value,
            "range": AS_IT_STANDS if placed else Band.NORMAL.value,
            "fights": FIGHTS[1],
            "seed": 1,
        }
        pcs = query.getlist("pcs")
        if not pcs and "ticked" not in query:
            coming = (row for row in rows if row.encounter_id == fight.encounter.pk or row.pk in free)
            pcs = [str(row.pk) for row in coming] or list(self.party)
        super().__init__(usual | query.dict() | {"pcs": pcs, "ticked": "1"}, label_suffix="")
        bands = [(band.value, band.label.removesuffix(" range").capitalize()) for band in Band]
        offer(self, "range", [(AS_IT_STANDS, "As it stands"), *bands] if placed else bands)
        offer(self, "pcs", [(key, who.name) for key, who in self.party.items()])

    def order(self) -> Order:
        """Of a valid form. A fight that cannot be forecast is refused."""
        asked, fight = self.cleaned_data, self.fight
        pcs = [who for key, who in self.party.items() if key in asked["pcs"]]
        fighting = (who for who in fight.combatants.values() if who.allegiance is not Side.NEUTRAL)
        npcs = [who for who in fighting if not who.is_pc and who.targetable]
        scene = scene_of(fight.rules_under(self.campaign.ruleset), fight, [*pcs, *npcs])
        scene = scene.but(places=self._places([*pcs, *npcs]), policy=Policy(asked["policy"]))
        if asked["range"] != AS_IT_STANDS:
            scene = scene.but(board=None, gaps={}, gap=Gap(Band(asked["range"])))
        scene.check()
        return Order(scene, asked["seed"], asked["fights"])

    def _places(self, cast: list[Profile]) -> tuple[Place, ...]:
        fight, keys = self.fight, {who.id for who in cast}
        members = {
            key: [who.id for who in slot.members if who.id in keys] for key, slot in fight.slots.items()
        }
        members |= {who.id: [who.id] for who in cast if who.id not in fight.combatants}
        return tuple(
            Place(tuple(ids), fight.state.initiative.get(key), done=key in fight.turn.done)
            for key, ids in members.items()
            if ids
        )
