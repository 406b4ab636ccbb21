"""One token to the words that it stands for."""
