"""Shooting and melee. `procedure.attack` reads top to bottom as the rule does."""
