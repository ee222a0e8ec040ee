"""Commands: Players' private links to the table."""
