"""What a clerk makes of the entities: sums, dates, a table of offences, a masked draft."""
