"""The numbers, sums, dates, terms and citations in a text."""
