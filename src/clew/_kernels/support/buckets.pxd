# A queue that sorts keys only as far as buckets of one width, and so pushes in constant time.
#
# The buckets form a ring that turns as they empty. Keys beyond its reach wait in a radix heap, so
# any width gives the right order.

from libc.stdint cimport int64_t, uint64_t

from clew._kernels.support.lists cimport Ints, append
from clew._kernels.support.machine cimport lowest_bit
from clew._kernels.support.radix cimport Pile, Radix, lowest_pile, radix_push, take_pile

cdef enum:
    RING = 1024


cdef struct Buckets:
    double base, width, scale   # bucket n holds the keys from base + n × width
    int64_t current
    int64_t size                # of the part of the ring in use, a power of two
    Radix far
    uint64_t filled[RING >> 6]
    Ints slots[RING]


cdef inline void open_buckets(Buckets* queue, double width, double reach) noexcept nogil:
    # Empty the queue. Keys are expected within `reach` of the least; a short ring stays in cache.
    cdef int word
    for word in range(RING // 64):
        while queue.filled[word]:
            queue.slots[64 * word + lowest_bit(queue.filled[word])].count = 0
            queue.filled[word] &= queue.filled[word] - 1
    while lowest_pile(&queue.far):
        take_pile(&queue.far, lowest_pile(&queue.far))
    queue.far.last = queue.base = queue.current = 0
    queue.width = max(width, 1e-300)
    queue.scale = 1 / queue.width
    queue.size = 16
    while queue.size < RING and queue.size < reach * queue.scale + 2:
        queue.size *= 2


cdef inline int enqueue(Buckets* queue, double key, int item) except -1 nogil:
    cdef double place = (key - queue.base) * queue.scale
    if place >= queue.current + queue.size:
        return radix_push(&queue.far, key, item)
    cdef int64_t slot = (<int64_t>place if place > queue.current else queue.current) & queue.size - 1
    queue.filled[slot >> 6] |= <uint64_t>1 << (slot & 63)
    return append(&queue.slots[slot], item)


cdef inline Ints* current_bucket(Buckets* queue) noexcept nogil:
    return &queue.slots[queue.current & queue.size - 1]


cdef inline void take_bucket(Buckets* queue, Ints* out) noexcept nogil:
    # Swap the current bucket for an emptied list, as it may be added to while it is gone through.
    cdef Ints spare = out[0]
    spare.count = 0
    out[0] = current_bucket(queue)[0]
    current_bucket(queue)[0] = spare


cdef inline double least_key(Buckets* queue) noexcept nogil:
    # No key in the queue is less than this.
    return queue.base + queue.current * queue.width


cdef inline int advance(Buckets* queue) except -1 nogil:
    # Turn to the first bucket that holds anything, and say whether there is one.
    if current_bucket(queue).count:
        return True
    cdef int64_t slot = queue.current & queue.size - 1
    cdef int64_t word = slot >> 6, words = queue.size + 63 >> 6, turns = 0
    queue.filled[word] &= ~(<uint64_t>1 << (slot & 63))
    cdef uint64_t ahead = queue.filled[word] & ~<uint64_t>0 << (slot & 63)
    while not ahead and turns < words:
        turns += 1
        word = word + 1 & words - 1
        ahead = queue.filled[word]
    cdef Pile* pile = lowest_pile(&queue.far)
    if ahead:
        queue.current += 64 * word + lowest_bit(ahead) - slot & queue.size - 1
    elif pile:
        queue.base, queue.current = pile.least, 0
    else:
        return False
    cdef Py_ssize_t i
    while pile and (pile.least - queue.base) * queue.scale < queue.current + queue.size:
        for i in range(take_pile(&queue.far, pile)):
            enqueue(queue, pile.items[i].key, pile.items[i].item)
        pile = lowest_pile(&queue.far)
    return True
