"""A turn, and what is done in it besides attacking. `catalogue` lists the ready-made actions."""
