"""What git remembers: files that moved, names that were taken away, and the lines that a change replaced."""
