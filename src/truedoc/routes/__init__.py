"""The HTTP routes that the project serves, and the pages' claims about them."""
