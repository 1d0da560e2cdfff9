"""The page renders and reads as meant."""
