"""Fear, Corruption and psychic powers."""
