"""Evasion: a shooting sequence in which cover is a second kind of armour."""
