"""The table of offences, for each family of crimes that has one."""
