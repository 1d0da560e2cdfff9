"""The steps of `matching.match`, which reads a command line word by word."""
