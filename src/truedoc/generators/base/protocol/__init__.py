"""The questions that make up `Generator`, one module for each subject."""
