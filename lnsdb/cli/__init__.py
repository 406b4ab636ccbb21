"""Parse, call one verb, print. The only code that knows typer or a terminal."""
