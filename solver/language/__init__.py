"""Alphabets, letter and word models, their files and their training."""
