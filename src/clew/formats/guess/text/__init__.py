"""Working out how a grid is written as text.

`several` cuts a text into its mazes, and `grid` takes each through the steps: `rows` finds the grid
among the lines, or `literal` among the brackets; `fields` splits it into symbols; and `spaces`
settles what blanks mean. Then `symbols` gives each symbol its role, `lattice` finds the posts of a
drawing, `ends` finds the ends that are not marked, and `floor` checks that walls are not floor.
"""
