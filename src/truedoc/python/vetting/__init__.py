"""What a callee does with a literal that it is given: whether its checks reject it, and whether it converts it."""
