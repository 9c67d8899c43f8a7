# A maze as the kernels see it. Cells are numbered row by row.

cdef struct Box:
    int top, bottom, left, right    # all four inside it

cdef struct Link:
    int near, far
    double price

cdef struct Terrain:
    # What a sample of the cells suggests. It guides the choice of kernel, never an answer.
    bint roomy                      # rooms rather than corridors
    bint open                       # wide stretches of floor, whose costs change gently
    bint nearly_uniform             # hardly any cell costs more than the cheapest
    double typical                  # the median cost, or 0 until a sample is taken

cdef struct Map:
    int rows, columns
    Py_ssize_t cells

    # Which steps are legal.
    int moves                       # 4 when no diagonal is open anywhere, and otherwise 8
    const unsigned char* exits      # for each cell, the directions in which it can be left
    const unsigned char* entries    # and the directions of the neighbours that can enter it
    const unsigned char* floor      # a bit for each cell on which the agent can stand
    Py_ssize_t stride               # bytes in a row of `floor`, which ends in at least one clear bit
    bint thin                       # there are thin walls
    int corners                     # how many of the two cells beside a diagonal may be walls
    bint inflated                   # a straight line must keep a whole cell from a wall's centre

    # The table of steps: for each direction, where it leads and how long it is.
    int offsets[8]
    double lengths[8]               # times its direction's cost, if that is one number
    const double* factors[8]        # or else that cost for each cell
    double least[8]                 # no way to the neighbour there, by any steps, is shorter
    double shortest, longest        # of all steps, with their factors
    bint wraps_rows, wraps_columns

    # Offset hexagons shift every other row or column, which then has other neighbours. A bearing
    # is a direction in axial coordinates, where they all have the same. On squares the two agree.
    int shifts_rows, shifts_columns, shifts_even
    unsigned char legal[2]          # the directions that there are, by parity
    unsigned char bearings[16]      # by 8 × parity + direction
    unsigned char directions[16]    # by 8 × parity + bearing

    # Links, sorted by the cell that they leave, then again by the one that they enter.
    const Link* links[2]            # each list ends in one whose `near` is -1
    int link_count
    const unsigned char* linked     # for each cell, whether a link begins or ends on it; or NULL

    # What a step pays.
    const double* cost              # NULL when every cell costs `cheapest`
    double cheapest, dearest
    bint mean                       # it pays the mean of two cells, not the one entered

    # What follows from the table.
    bint flat                       # every step adds its offset: there is no seam and no link
    bint factored                   # some direction has a cost for each cell
    bint plain                      # flat squares, with steps of 1 and √2
    bint symmetric                  # `least` never falls as a cell lies further along either axis
    Terrain terrain


cdef inline bint is_floor(const Map* map, int row, int column) noexcept nogil:
    return map.floor[row * map.stride + (column >> 3)] >> (column & 7) & 1


cdef inline int row_of(const Map* map, int cell) noexcept nogil:
    return <unsigned int>cell // <unsigned int>map.columns


cdef inline int cells_apart(const Map* map, int one, int other) noexcept nogil:
    # The rows plus the columns between two cells.
    cdef int down = row_of(map, one) - row_of(map, other), across = one - other - down * map.columns
    return max(down, -down) + max(across, -across)


cdef inline int parity(const Map* map, int row, int column) noexcept nogil:
    return row & map.shifts_rows | column & map.shifts_columns


cdef inline int parity_of(const Map* map, int cell) noexcept nogil:
    if not map.shifts_rows | map.shifts_columns:
        return 0
    return parity(map, row_of(map, cell), cell % map.columns)


cdef inline bint can_jump(const Map* map) noexcept nogil:
    # Whether the walls alone say which steps there are, as jump point search assumes.
    return map.plain and not map.thin and not map.corners


cdef inline bint steps_are_equal(const Map* map) noexcept nogil:
    # Whether the fewest steps are also the cheapest.
    return not map.cost and map.shortest == map.longest and not map.link_count
