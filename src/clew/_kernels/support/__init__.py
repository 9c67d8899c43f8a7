"""Containers and the machine: what any program in C would need."""
