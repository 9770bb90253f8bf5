"""Rank predictions beside the built-in models, and see where they go wrong."""

from legal_ner_core.web.leaderboard import page

page.show()
