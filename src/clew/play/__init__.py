"""The playground: a page to draw mazes on, and a server on this machine that searches them.

The page owns the maze and sends it whole with each request, so the server keeps nothing. `server`
guards the door, and hands each request to one of `jobs` in a process that can be stopped.
"""
