"""Reads what programs print for `--help`, in the layouts of argparse, click, typer, cobra and clap."""
