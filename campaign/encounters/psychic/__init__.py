"""Using psychic powers."""
