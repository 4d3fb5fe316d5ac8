"""Running the site on a machine: the command, the server and the database. None is an app."""
