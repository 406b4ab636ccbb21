"""The words behind a song's score, or an artist's."""
