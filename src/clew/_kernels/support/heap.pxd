# A binary heap that gives up the least key first. All zeros is an empty heap.

from clew._kernels.support.lists cimport grow


cdef struct Entry:
    double key
    int item

cdef struct Heap:
    Entry* items
    Py_ssize_t count, room


cdef inline void _rise(Entry* items, Py_ssize_t hole, Entry entry) noexcept nogil:
    while hole and entry.key < items[hole - 1 >> 1].key:
        items[hole] = items[hole - 1 >> 1]
        hole = hole - 1 >> 1
    items[hole] = entry


cdef inline int list_entry(Heap* heap, double key, int item) except -1 nogil:
    # Add an entry at the end, where the memory serves as a plain list.
    if heap.count == heap.room:
        grow(&heap.items, &heap.room, heap.count + 1, sizeof(Entry))
    heap.items[heap.count].key, heap.items[heap.count].item = key, item
    heap.count += 1
    return 0


cdef inline int heap_push(Heap* heap, double key, int item) except -1 nogil:
    if heap.count == heap.room:
        grow(&heap.items, &heap.room, heap.count + 1, sizeof(Entry))
    cdef Entry entry
    entry.key, entry.item = key, item
    _rise(heap.items, heap.count, entry)
    heap.count += 1
    return 0


cdef inline Entry heap_pop(Heap* heap) noexcept nogil:
    # The hole sinks all the way, which needs no branch on the keys, and the last entry fills it.
    cdef Entry* items = heap.items
    cdef Entry least = items[0]
    heap.count -= 1
    cdef Py_ssize_t last = heap.count, hole = 0, child = 1
    while child < last:
        child += items[child + 1].key < items[child].key
        items[hole] = items[child]
        hole = child
        child = 2 * hole + 1
    _rise(items, hole, items[last])
    return least
