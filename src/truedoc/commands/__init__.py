"""The commands that a page runs, matched against the programs behind them."""
