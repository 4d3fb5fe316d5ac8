"""The d100 roleplaying lines, and the house rules played over them."""
