"""The forms of `truedoc coverage`."""
