# The few instructions that C has no portable name for.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

cdef extern from *:
    """
    #ifdef _MSC_VER
    #include <intrin.h>
    static inline int clew_lowest(uint64_t x) { unsigned long i; _BitScanForward64(&i, x); return i; }
    static inline int clew_highest(uint64_t x) { unsigned long i; _BitScanReverse64(&i, x); return i; }
    #define clew_prefetch(address) ((void)(address))
    #define clew_prefetch_far(address) ((void)(address))
    #else
    #define clew_lowest(x) __builtin_ctzll(x)
    #define clew_highest(x) (63 - __builtin_clzll(x))
    #define clew_prefetch(address) __builtin_prefetch(address)
    /* Without the empty statement, GCC deletes a function that does nothing but prefetch. */
    #define clew_prefetch_far(address) ({ __builtin_prefetch(address, 0, 2); __asm__ volatile(""); })
    #endif
    /* Each is the form that compiles to one vector instruction there. Neither number is NaN. */
    #if defined(__aarch64__) && defined(__GNUC__)
    #define clew_lesser(a, b) __builtin_fmin(a, b)
    #else
    static inline double clew_lesser(double a, double b) { return a < b ? a : b; }
    #endif
    """
    double lesser "clew_lesser"(double a, double b) noexcept nogil
    int lowest_bit "clew_lowest"(uint64_t bits) noexcept nogil
    int highest_bit "clew_highest"(uint64_t bits) noexcept nogil
    # This one fetches only as far as the second-level cache.
    void prefetch_far "clew_prefetch_far"(const void* address) noexcept nogil
    void prefetch "clew_prefetch"(const void* address) noexcept nogil


cdef inline uint64_t bits_of(double number) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &number, 8)
    return bits


cdef inline double from_bits(uint64_t bits) noexcept nogil:
    cdef double number
    memcpy(&number, &bits, 8)
    return number
