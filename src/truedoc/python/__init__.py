"""The project's Python, never run: what a name means, what a value has, and what a call meets."""
