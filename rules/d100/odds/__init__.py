"""Chances in the d100 game, built from the functions that its procedures use."""
