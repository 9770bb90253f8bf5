"""Tracks, the predictions stored for them, and their ranking. It never imports torch."""
