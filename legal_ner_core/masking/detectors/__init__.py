"""What personal details a judgment holds. Each detector knows one kind, and no policy."""
