"""Myriad's combat rules. Pure: no I/O, no clock, and nothing of the application."""
