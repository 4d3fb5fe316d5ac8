"""The odds page: a question kept in the address, and its answer drawn."""
