"""Ready-made actions: each fills in its test and applies its result."""
