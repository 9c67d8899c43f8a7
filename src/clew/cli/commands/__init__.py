"""A module for each command: its docstring and `EXAMPLES` are its help, then `configure`, `run`."""
