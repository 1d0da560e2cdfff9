"""The evaluator's client for settings scripts, such as `conf.py` and `setup.py`."""
