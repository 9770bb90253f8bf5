"""Recognition of more documents than fit in memory, which goes on after a kill."""
