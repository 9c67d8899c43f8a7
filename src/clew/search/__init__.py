"""Searches: arguments in, a kernel called, a result out."""
