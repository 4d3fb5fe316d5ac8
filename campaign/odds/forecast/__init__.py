"""The GM's forecast of a fight. It reads the encounter, and writes nothing."""
