"""d100 tests: the roll itself, and tests that are plain, opposed or asked for by the GM."""
