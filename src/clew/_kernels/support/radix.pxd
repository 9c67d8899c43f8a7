# A radix heap: piles of keys, by the first hexadecimal digit in which each differs from `last`.
#
# It serves keys that are all greater than `last` and not negative, as those sort like their bits. A
# push appends to one pile. Pushing a pile again, from its least key, spreads it over lower digits.
# All zeros is an empty heap.

from libc.stdint cimport uint64_t

from clew._kernels.support.heap cimport Entry
from clew._kernels.support.lists cimport grow
from clew._kernels.support.machine cimport bits_of, from_bits, highest_bit, lowest_bit

cdef enum:
    PILES = 16 * 16


cdef struct Pile:
    Entry* items
    Py_ssize_t count, room
    double least

cdef struct Radix:
    double last
    uint64_t filled[PILES >> 6]
    Pile piles[PILES]


cdef inline double rounded_down(double key, double most) noexcept nogil:
    # Lower a key by less than `most`, to a number that ends in as many zero bits as that allows.
    cdef int spare = 52 + <int>(bits_of(most) >> 52) - <int>(bits_of(key) >> 52)
    return from_bits(bits_of(key) & ~<uint64_t>0 << min(max(spare, 0), 52))


cdef inline int radix_push(Radix* heap, double key, int item) except -1 nogil:
    cdef int shift = highest_bit(bits_of(key) ^ bits_of(heap.last) | 1) & ~3
    cdef int place = 4 * shift + (bits_of(key) >> shift & 15)
    cdef Pile* pile = &heap.piles[place]
    if pile.count == pile.room:
        grow(&pile.items, &pile.room, pile.count + 1, sizeof(Entry))
    pile.items[pile.count].key, pile.items[pile.count].item = key, item
    pile.least = min(pile.least, key) if pile.count else key
    pile.count += 1
    heap.filled[place >> 6] |= <uint64_t>1 << (place & 63)
    return 0


cdef inline Pile* lowest_pile(Radix* heap) noexcept nogil:
    # Return the pile with the least keys, or NULL.
    cdef int word
    for word in range(PILES // 64):
        if heap.filled[word]:
            return &heap.piles[64 * word + lowest_bit(heap.filled[word])]
    return NULL


cdef inline Py_ssize_t take_pile(Radix* heap, Pile* pile) noexcept nogil:
    # Empty the lowest pile, and return how many entries it had. Pushing them overwrites none.
    cdef Py_ssize_t place = pile - heap.piles, count = pile.count
    heap.filled[place >> 6] &= ~(<uint64_t>1 << (place & 63))
    heap.last, pile.count = pile.least, 0
    return count
