"""Characters, sentences, windows, words and tags."""
