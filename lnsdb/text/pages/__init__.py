"""Tells songs from the other pages of a lyrics site."""
