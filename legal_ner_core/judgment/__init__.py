"""What a court document says, read once. It is handed entities, and loads no model."""
