"""A maze as the kernels see it: exits, steps and their price, and what follows from them."""
