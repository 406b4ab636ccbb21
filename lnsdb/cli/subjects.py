import typer

commands = typer.Typer()
load_commands = typer.Typer()
