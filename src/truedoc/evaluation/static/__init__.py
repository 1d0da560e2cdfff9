"""Works out the values that a settings script, such as `conf.py` or `setup.py`, gives its variables."""
