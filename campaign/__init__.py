"""The Django project: settings, addresses and the `fateburn` command."""
