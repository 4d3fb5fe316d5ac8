"""The games' rules: no Django, no I/O, no clock, and no randomness of their own."""
