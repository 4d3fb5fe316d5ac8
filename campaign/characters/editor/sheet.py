"""The whole editor: its sections, the profile that they add up to, and saving it."""

from django.forms import BoundField, Form
from django.http import QueryDict

from campaign.characters.editor import basics
from campaign.characters.editor.fields import Prose
from campaign.characters.editor.nature import Nature
from campaign.characters.editor.section import Desk, Section
from campaign.characters.editor.skills import Skills
from campaign.characters.editor.weapons import Weapons
from campaign.characters.editor.wounds import Wounds
from campaign.characters.models import Character, columns
from campaign.play.gate import Gate
from campaign.play.merging import MergingForm, Values, seal, unseal
from campaign.play.models import Seat
from campaign.play.viewer import Viewer
from rules.d100.profile import Profile, Reacts
from rules.story import GM_ONLY, Line

SECTIONS: tuple[type[Section], ...] = (
    basics.Identity,
    basics.Characteristics,
    basics.Unnatural,
    basics.Protection,
    basics.Fate,
    Skills,
    basics.Talents,
    Nature,
    basics.Injuries,
    Wounds,
)


class Notes(MergingForm):
    title, prefix = "GM notes", "notes"

    gm_notes = Prose(label="Notes", required=False, max_length=10_000, help_text="Players never see these.")

    def worded(self, name: str, value: str) -> str:
        return f"“{value[:300]}”"


class Editor:
    """`after` is the live sheet with what was typed. To save it, build the editor inside the gate."""

    def __init__(self, viewer: Viewer, character: Character, data: QueryDict | None) -> None:
        self.character, who = character, character.profile
        fighting = bool(character.encounter and character.encounter.stage != "ended")
        self.desk = Desk(viewer.campaign.ruleset, who, viewer.is_gm, character.pk is None, fighting)
        self._as_sent = "" if data is None else data.get("opened", "")
        self.opened: Values = {} if data is None else unseal(self._as_sent)

        self.sections = {each.prefix: each(self.desk, data) for each in SECTIONS}
        self.weapons = Weapons(who, data, self.opened.setdefault("weapons", {}))
        who = self.weapons.applied(who)
        for prefix, section in self.sections.items():
            opened = self.opened.setdefault(prefix or "", dict(section.initial) if data is None else {})
            who = section.applied(who, opened)
        self.after = who

        self.notes, self.gm_notes = None, character.gm_notes
        if viewer.is_gm:
            now = {"gm_notes": character.gm_notes}
            self.notes = Notes(data, initial=now)
            opened = self.opened.setdefault("notes", dict(now) if data is None else {})
            self.gm_notes = self.notes.merged(opened, now)["gm_notes"]

    @property
    def forms(self) -> list[Form]:
        return [*self.sections.values(), *self.weapons, *([] if self.notes is None else [self.notes])]

    @property
    def mistakes(self) -> list[BoundField]:
        return [form[name] for form in self.forms for name in form.errors]

    @property
    def sealed(self) -> str:
        return seal(self.opened)

    def postpone_mistakes(self) -> None:
        """A form that is still being filled in is not scolded. Any clash will be found again on saving."""
        self.opened = unseal(self._as_sent)
        for form in self.forms:
            form.errors.clear()

    def save(self, gate: Gate, viewer: Viewer) -> Character:
        before, after, character = self.desk.who, self.after, self.character
        if self.desk.new:
            nature = self.sections["nature"]
            assert isinstance(nature, Nature)
            after, corruption = nature.settled(after)
            orders = after.but(swaps_die=True, reacts=Reacts.ASK if after.is_pc else Reacts.ALWAYS)
            character = gate.add(Character.of(orders, gm_notes=self.gm_notes))
            if not viewer.is_gm:
                Seat.objects.create(campaign=viewer.campaign, key=str(character.pk), member=viewer.member)
            lines = [Line(f"{after.name} has {after.wounds} Wounds and {self._fate(after)}."), *corruption]
        else:
            if self.gm_notes != character.gm_notes:
                gate.tell(Line("The GM notes changed.", audience=GM_ONLY))
            lines = self._changes()
            if after != before or self.gm_notes != character.gm_notes:
                gate.change(character, gm_notes=self.gm_notes, **columns(after))

        wounds = self.sections["wounds"]
        assert isinstance(wounds, Wounds)
        if wounds.working is not None and (self.desk.new or after.is_pc or after.wounds != before.wounds):
            lines.append(wounds.working)
        audience = character.profile.confidants if after.is_pc else GM_ONLY
        gate.tell(*(line.but(audience=audience) for line in lines))
        gate.action.title = f"New character: {after.name}" if self.desk.new else f"{after.name}: sheet edited"
        gate.action.secret = not after.is_pc
        return character

    def _fate(self, who: Profile) -> str:
        return f"{who.fate_threshold or 'no'} {self.desk.rules.numbers.fate_name}"

    def _changes(self) -> list[Line]:
        told = [(section.title, section.told(self.after)) for section in self.sections.values()]
        told.append(("Weapons", self.weapons.told))
        return [Line(f"{title}: {'; '.join(changes)}.") for title, changes in told if changes]
