"""The formats in which a lyric is saved as text. Each module gives songs: `lyrics`, and the names that are stated."""
