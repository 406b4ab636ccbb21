"""Lists of hits: loading them, and matching their entries to songs."""
