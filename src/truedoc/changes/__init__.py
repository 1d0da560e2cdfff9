"""What a change does to the things that the base revision's docs made public."""
