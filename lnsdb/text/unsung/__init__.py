"""Removing what was not sung: labels, credits and the residue of web pages."""
