"""Working out how a grid is written as text.

`rows` finds the grid among the lines, or `literal` among the brackets. `fields` splits it into
symbols, `spaces` settles what blanks mean, `symbols` gives each symbol its role, and `ends` finds
the start and the goal where they are not marked.
"""
