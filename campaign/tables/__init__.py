"""The free dice roller, and the tables that a GM writes: their own to roll on, and critical effects."""
