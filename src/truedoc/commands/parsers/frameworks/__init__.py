"""One module for each command-line library. `libraries` lists them."""
