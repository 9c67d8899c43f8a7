# Random numbers that are the same on every machine: SplitMix64 (Steele, Lea and Flood, 2014).

from libc.stdint cimport int64_t, uint64_t

from clew._kernels.support.runtime cimport PATIENCE, check_signals


cdef inline uint64_t scramble(uint64_t bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline int64_t roll(uint64_t* dice, uint64_t sides) except -1 nogil:
    # A number from 0 to sides - 1, for up to 2³² sides.
    dice[0] += 0x9E3779B97F4A7C15ULL
    # The step is odd, so the low bits come round to zero once in PATIENCE rolls.
    if not dice[0] & (PATIENCE - 1):
        check_signals()
    cdef uint64_t bits = scramble(dice[0])
    return ((bits >> 32) * sides + ((bits & 0xFFFFFFFFULL) * sides >> 32)) >> 32
