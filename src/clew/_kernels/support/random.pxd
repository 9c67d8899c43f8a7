# Random numbers that are the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014).

from libc.stdint cimport int64_t, uint32_t, uint64_t

from clew._kernels.support.runtime cimport poll


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int64_t random_below(uint64_t* state, uint64_t bound) except -1 nogil:
    # A number from 0 to bound - 1, for a bound of up to 2³².
    state[0] += 0x9E3779B97F4A7C15ULL
    # The increment is odd, so the low bits come round as often as a counter's would.
    poll(8 * state[0], 8)
    cdef uint64_t bits = scramble(state[0])
    return ((bits >> 32) * bound + ((bits & 0xFFFFFFFFULL) * bound >> 32)) >> 32


cdef inline uint32_t golden(uint32_t n) noexcept nogil:
    # The fraction of n golden ratios, in 2³²nds. Any run of these is spread evenly.
    return n * <uint32_t>0x9E3779B9
