"""The draft for publication: what is there, what must go, and what replaces it."""
