"""Reads the values of JavaScript and TypeScript settings files, without running them."""
