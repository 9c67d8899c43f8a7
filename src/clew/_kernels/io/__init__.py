"""Passes over the bytes of files."""
