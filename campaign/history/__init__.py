"""Striking, impact, replay, audit and verification."""
