"""mystmd, which Jupyter Book 2 is built on."""
