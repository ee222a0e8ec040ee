"""Players' links to the table."""
