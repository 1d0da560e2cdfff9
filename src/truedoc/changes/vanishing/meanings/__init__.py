"""Whether a mention means the thing that has vanished, rather than something else of that name."""
