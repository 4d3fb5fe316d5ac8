"""The groups of the cast that a route may let in."""

GM = {"gm"}
OWNER = {"owner"}
MEMBERS = {"gm", "player", "other_player"}
SIGNED_IN = MEMBERS | {"owner", "stranger"}
ANYONE = SIGNED_IN | {"anonymous"}
NOBODY = set()

VEX = {"gm", "player"}  # the character in an address is Vex, whom the player plays
