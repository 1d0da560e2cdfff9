"""The programs that run named targets from a file of the repository: make, just, tox, nox and npm."""
