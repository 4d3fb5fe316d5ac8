"""Ready-made actions. `deeds` lists them as data, and the other files are the procedures that they share."""
