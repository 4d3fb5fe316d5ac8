"""Looking after the database: checks, upgrades, backups, and PostgreSQL."""
