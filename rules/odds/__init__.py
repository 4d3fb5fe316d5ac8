"""Chances, for any game: exact distributions, and sampling where those are not known."""
