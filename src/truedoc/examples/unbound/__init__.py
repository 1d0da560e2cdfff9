"""Evidence that a name which an example never binds is a slip, and not left to the reader."""
