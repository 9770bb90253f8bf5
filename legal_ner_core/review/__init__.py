"""A person's corrections to a judgment, and the file that keeps them."""
