"""Chases, from the Malice Overhaul. `round.chase_round` reads top to bottom as the rule does."""
