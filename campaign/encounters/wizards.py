"""Imported at start-up, so that every kind's wizards are registered."""

from campaign.encounters.firefight import attack_wizard, turn_wizards  # noqa: F401
