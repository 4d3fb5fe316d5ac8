"""The changes of a battle in the table's words. Its state knows units, models and figures only by key."""

from typing import Any, ClassVar

from campaign.play.changes import Path, Wording, value_at

_BY_UNIT = {"squads", "places", "figures", "aims", "last_attacks", "last_spells"}
_UNITS = {"last_target", "target", "targets", "shooters", "actor", "acting", "done", "near"}


class BattleWording(Wording):
    totals = frozenset({"taken"})
    lists = frozenset({"rings"})
    labels: ClassVar = {
        **dict.fromkeys(("state", "squads", "places", "figures", "fielded", "stance", "turn", "models"), ""),
        "aims": "last aim at",
        "ranges": "range of",
        "holding": "holding fire,",
        "close": "in half range,",
        "snap": "snap shots",
        "drawn": "weapon of",
        "taken": "wounds taken",
        "left": "models left",
        "began": "models at the start of the phase",
        "markers": "suppression markers",
        "orders": "standing orders",
        "acting": "whose turn",
        "done": "who has acted",
        "last_attacks": "last attack of",
        "last_spells": "last spell of",
        "removed": "discarded",
    }

    def step(self, path: Path) -> str:
        match path:
            case (*_, holder, key) if holder in _BY_UNIT:
                return self.unit(key)
            case (*_, "holding" | "close" | "drawn", row):
                return self.troops(path[2], row)
            case (*_, "ids"):
                return "(models ticked)"
            case (*_, "only"):
                return "(only those ticked)"
            case ("state", "orders" | "sides", side):
                return self.title_of(value_at(self.row.state, ("sides", side)))
        return super().step(path)

    def title_of(self, value: Any) -> str:
        match value:
            case {"fielded": inner} | {"unit": inner} | {"stats": inner}:
                return self.title_of(inner)
        return super().title_of(value)

    def shown(self, path: Path, value: Any) -> str:
        if not (value and isinstance(value, str)):
            return super().shown(path, value)
        match path:
            case (*_, "aims", squad, _, "ids") | (*_, "aims", squad, _, _, "ids"):
                return self.model(squad, value)
            case ("state", "squads", squad, *_, "near"):
                return self.model(squad, value)
            case ("state", "squads", squad, *_, "snap"):
                return self.troops(squad, value)
            case (*_, key) if key in _UNITS:
                return self.unit(value)
        return super().shown(path, value)

    def unit(self, key: str) -> str:
        state = self.row.state
        units = state.get("squads") or state.get("places") or state.get("figures") or {}
        return self.title_of(units.get(key)) or "someone"

    def troops(self, squad: str, row: str) -> str:
        rows = value_at(self.row.state, ("squads", squad, "unit", "models"))
        return self.title_of(rows[int(row)])

    def model(self, squad: str, key: str) -> str:
        models = self.row.state.get("squads", {}).get(squad, {}).get("models", ())
        return next((self.title_of(each) for each in models if each["id"] == key), "a model")
