"""Other people's files, read into a `Haul`. Nothing here knows Django or the database."""
