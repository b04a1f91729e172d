"""Breaks substitution ciphers."""
