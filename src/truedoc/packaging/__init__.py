"""What the repository distributes and requires, where its packages are, and what is installed."""
