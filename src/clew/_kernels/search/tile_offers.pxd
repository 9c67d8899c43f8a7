from clew._kernels.grid.map cimport Box
from clew._kernels.search.state cimport Search
from clew._kernels.search.tile cimport Tile
from clew._kernels.support.heap cimport Heap


cdef int offer_round(Search* search, Tile* tile, Box box, Heap* offers) except -1 nogil
cdef int offer_by_links(Search* search, Box box, Heap* offers) except -1 nogil
