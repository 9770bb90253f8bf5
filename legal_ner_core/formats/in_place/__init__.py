"""Change the words of a Word file, and leave how it looks alone."""
