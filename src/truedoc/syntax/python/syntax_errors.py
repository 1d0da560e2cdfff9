from __future__ import annotations

OLDEST_SUPPORTED = (3, 11)


def portable_error(text: str, error: SyntaxError | ValueError) -> SyntaxError:
    return error if isinstance(error, SyntaxError) else SyntaxError(str(error))
