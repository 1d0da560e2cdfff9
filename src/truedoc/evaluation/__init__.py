"""Works out from its syntax tree what Python code would do. Nothing is imported or run.

What can't be worked out is `UNKNOWN`. Where a condition is unknown, both ways are taken and their values are joined.
A list or dict that reaches unknown code may hold anything from then on.

A client subclasses `Evaluator`, and overrides the hooks of `Machine` to stand in for the libraries that it cares about.
"""
