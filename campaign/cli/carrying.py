"""Commands: The group's data in and out: rosters, backups and restoring."""
