"""Wounds, critical effects and Fatigue, and the Fate that undoes them."""
