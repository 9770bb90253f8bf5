"""Weak labels for rulings and food disputes, from patterns, word lists and records."""
