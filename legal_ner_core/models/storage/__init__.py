"""Checkpoints and encoders on disk, and their way from and to the Hub."""
