"""A battle of hit allocation: its units, and whose shooting phase it is."""

from campaign.miniatures.game import Battle
from rules.allocation.aiming import Declaration, as_they_stand, fire_of
from rules.allocation.forces import Volley
from rules.allocation.units import Squad
from rules.record import Refused
from rules.sides import Side

KIND = "allocation"


class Shooting(Battle, frozen=True):
    squads: dict[str, Squad]
    phase: int = 1

    @property
    def turn(self) -> int:
        """The sides take a phase each, the first side first."""
        return (self.phase - 1) % 2

    @property
    def active(self) -> Side:
        return self.sides[self.turn]

    def in_order(self) -> list[Squad]:
        return sorted(self.squads.values(), key=lambda squad: (len(squad.id), squad.id))

    def targets(self) -> list[Squad]:
        return [squad for squad in self.in_order() if squad.side != self.turn and squad.standing]

    def with_squads(self, *changed: Squad) -> "Shooting":
        return self.but(squads=self.squads | {squad.id: squad for squad in changed})

    def facing(self, shooter_id: str, target_id: str) -> tuple[Squad, Squad]:
        """The two units, if the one may shoot at the other now."""
        shooter, target = self.squads.get(shooter_id), self.squads.get(target_id)
        if shooter is None or target is None or shooter.side == target.side:
            raise Refused("A unit shoots at one enemy unit in this battle.")
        if shooter.side != self.turn:
            raise Refused(f"{shooter.unit.name} must wait: this phase belongs to {self.active}.")
        if shooter.fired:
            raise Refused(f"{shooter.unit.name} has already fired in this phase.")
        for squad in (shooter, target):
            if not squad.standing:
                raise Refused(f"{squad.unit.name} has no models left.")
        return shooter, target

    def volley(self, declared: Declaration) -> Volley:
        shooter, target = self.facing(declared.shooter, declared.target)
        return Volley(
            fire_of(shooter, target, declared),
            as_they_stand(target, declared),
            self.active,
            self.sides[target.side],
            f"{shooter.unit.name} at {target.unit.name}",
        )
