"""Works out a Python program's command line from its source."""
