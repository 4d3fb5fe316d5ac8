"""A chase of one pursuer and one quarry."""

from campaign.odds.questions.d100 import TRAINING, D100Question, score, skills
from campaign.odds.questions.question import Comparison, Values, number, one_of
from rules.d100.character.profile import Profile
from rules.d100.chase.aids import NO_AID, barred_aids, ways
from rules.d100.chase.field import MOST_POINTS, Course, Field, Pursuit, Runner
from rules.d100.odds.chase import chase_odds
from rules.odds.answer import Odds
from rules.odds.sampling import Sampler
from rules.record import Refused

SIDES = ("pursuer", "quarry")


class ChaseQuestion(D100Question):
    title, counts, compares_first = "Chase", "rounds", "pursuer_aid"
    chances = {"pursuer": "caught", "quarry": "gets away"}

    def lay_out(self) -> None:
        aids = [(aid.value, way.label) for aid, way in ways(self.viewer.campaign.ruleset.numbers).items()]
        self.runners = {}
        for side, strength in zip(SIDES, (45, 40), strict=True):
            typed = {
                f"{side}_s": score("Strength", strength),
                f"{side}_ag": score("Agility", 30),
                f"{side}_wits": score("Int, Per, Fel", 35),
                f"{side}_training": one_of("Skills", TRAINING),
            }
            self.runners[side] = self.someone(side, typed)
            self.add(
                side.capitalize(), {f"{side}_aid": one_of("Aid, each round", [(NO_AID, "No aid"), *aids])}
            )
        course = {
            "points": number("Points to win", 3, 1, MOST_POINTS),
            "crowd": number("Crowd", None, -60, 60, "none"),
        }
        self.add("The course", course)

    def compare(self) -> dict[str, Comparison]:
        found = {f"{side}_aid": self.each_option(f"{side}_aid", f"The {side}’s aids") for side in SIDES}
        lengths = [(f"First to {points}", {"points": points}) for points in range(1, 6)]
        return found | {"points": Comparison("Points to win", lengths)}

    def odds(self, values: Values, sampler: Sampler) -> Odds:
        runners = tuple(
            Runner((self.runners[side] or _runner(side, values)).but(id=side), fleeing=side == "quarry")
            for side in SIDES
        )
        course = Course(values["points"], crowd=values["crowd"])
        field = Field(self.viewer.campaign.ruleset, course, runners, (Pursuit(*SIDES),))
        for runner in runners:
            if why := barred_aids(field, runner).get(values[f"{runner.id}_aid"]):
                raise Refused(why)
        return chase_odds(field, {f"{side}.aid": values[f"{side}_aid"] for side in SIDES}, sampler)


def _runner(side: str, values: Values) -> Profile:
    s, ag, wits, training = (values[f"{side}_{name}"] for name in ("s", "ag", "wits", "training"))
    trained = skills(training, ("athletics", "acrobatics", "awareness", "navigate", "command"))
    who = Profile(name=f"The {side}", s=s, ag=ag, intelligence=wits, per=wits, fel=wits, skills=trained)
    return who.but(talents=values[f"{side}_talents"])
