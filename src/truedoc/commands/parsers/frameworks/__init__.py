"""One `for_` module for each command-line library. `libraries` finds them."""
