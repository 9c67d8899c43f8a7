# The least and greatest cost of the floor, kept exact under edits by a tournament tree.

from libc.math cimport INFINITY

cdef enum:
    # The cells under one leaf. Looking through them takes about as long as climbing the tree.
    LEAF_SHIFT = 5


cdef struct Range:
    double least, most

cdef struct Extremes:
    Range* nodes    # node 1 is the root, and node n has the children 2n and 2n + 1
    Py_ssize_t leaves, cells
    const double* cost
    const unsigned char* walls


cdef inline Range _over_leaf(const Extremes* tree, Py_ssize_t leaf) noexcept nogil:
    cdef Range found = Range(INFINITY, 0)
    cdef Py_ssize_t cell
    for cell in range(leaf << LEAF_SHIFT, min(leaf + 1 << LEAF_SHIFT, tree.cells)):
        if not tree.walls[cell]:
            found = Range(min(found.least, tree.cost[cell]), max(found.most, tree.cost[cell]))
    return found


cdef inline Range _over_children(const Extremes* tree, Py_ssize_t node) noexcept nogil:
    cdef Range one = tree.nodes[2 * node], other = tree.nodes[2 * node + 1]
    return Range(min(one.least, other.least), max(one.most, other.most))


cdef inline void build_extremes(Extremes* tree) noexcept nogil:
    cdef Py_ssize_t node
    for node in range(tree.leaves):
        tree.nodes[tree.leaves + node] = _over_leaf(tree, node)
    for node in range(tree.leaves - 1, 0, -1):
        tree.nodes[node] = _over_children(tree, node)


cdef inline void update_extremes(Extremes* tree, Py_ssize_t leaf) noexcept nogil:
    cdef Py_ssize_t node = tree.leaves + leaf
    cdef Range new = _over_leaf(tree, leaf)
    while node and (new.least != tree.nodes[node].least or new.most != tree.nodes[node].most):
        tree.nodes[node] = new
        node >>= 1
        if node:
            new = _over_children(tree, node)
