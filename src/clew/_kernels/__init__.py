"""The compiled loops: flat arrays in and out, no validation, no imports from above."""
