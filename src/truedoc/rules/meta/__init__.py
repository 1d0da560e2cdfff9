"""Nothing is skipped or silenced unnoticed."""
