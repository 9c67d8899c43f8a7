"""One algorithm a file, choosing one, and running it."""
