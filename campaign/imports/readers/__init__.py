"""Other people's files, read into a `ParsedFile`. Nothing here knows Django or the database."""
