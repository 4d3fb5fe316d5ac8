"""Where everyone stands, for a fight that has a board."""
