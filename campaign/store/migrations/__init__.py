"""The migrations that make and upgrade a campaign's schema."""
