"""Publishing a database without its lyrics, and loading such a release back."""
