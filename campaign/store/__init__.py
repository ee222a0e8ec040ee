"""The event store and the tables derived from it."""
