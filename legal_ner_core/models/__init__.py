"""The architectures, and the checkpoints that hold them."""
