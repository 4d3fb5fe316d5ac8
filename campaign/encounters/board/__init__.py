"""A firefight's board: setting it up, moving on it and drawing it."""
