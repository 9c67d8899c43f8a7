# The three instructions that C has no portable name for.

from libc.stdint cimport uint64_t

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int clew_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static inline int clew_highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #define clew_prefetch(address) ((void)(address))
    #else
    #define clew_lowest(x) __builtin_ctzll(x)
    #define clew_highest(x) (63 - __builtin_clzll(x))
    #define clew_prefetch(address) __builtin_prefetch(address)
    #endif
    """
    int lowest_bit "clew_lowest"(uint64_t bits) noexcept nogil
    int highest_bit "clew_highest"(uint64_t bits) noexcept nogil
    void prefetch "clew_prefetch"(const void* address) noexcept nogil
