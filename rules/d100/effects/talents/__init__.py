"""Talents, a theme to a file. Every class here is found by itself."""
