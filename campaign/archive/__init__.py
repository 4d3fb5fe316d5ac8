"""A whole campaign in one file. `docs/exporting.md` gives the format."""
