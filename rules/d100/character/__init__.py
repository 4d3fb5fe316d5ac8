"""A character: the sheet, what is on it, and how it is made and grows."""
