"""One file for each architecture. `models.registry` lists them."""
