"""The one road from text to cells, which the formats share.

`rows` finds the grid among the lines, or `literal` among the brackets. `fields` splits it into a
`sheet` of symbols, `spaces` settles what blanks mean, `symbols` gives each symbol its role, and
`ends` finds the start and the goals. `numbers` reads the files that are lists rather than grids.
"""
