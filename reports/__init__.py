"""The Prescience Directorate. Plain documents in, text out; it knows no database."""
