"""A d100 fight: its turn order, the GM's screen and the attack wizard."""
