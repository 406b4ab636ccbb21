"""How unusual is a song's vocabulary, and what is the song about?"""

__version__ = "0.1.0"
