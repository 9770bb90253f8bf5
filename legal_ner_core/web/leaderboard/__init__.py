"""The leaderboard page, with a file for each of its sections."""
