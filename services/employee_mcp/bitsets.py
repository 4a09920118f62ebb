"""Sets of people as integers, a bit per position, so that set logic runs at the speed of C."""

from collections.abc import Sequence

_BLOCK_BYTES = 256


def from_positions(positions: Sequence[int]) -> int:
    """`positions` must be in rising order."""
    if not positions:
        return 0
    flags = bytearray(positions[-1] // 8 + 1)
    for position in positions:
        flags[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(flags, "little")


def page(bits: int, offset: int, limit: int) -> list[int]:
    """The positions of `limit` set bits after the first `offset`, skipped a block at a time."""
    found: list[int] = []
    flags = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    for start in range(0, len(flags), _BLOCK_BYTES):
        if len(found) == limit:
            break
        block = int.from_bytes(flags[start : start + _BLOCK_BYTES], "little")
        if (count := block.bit_count()) <= offset:
            offset -= count
            continue
        while block and len(found) < limit:
            lowest = block & -block
            block ^= lowest
            if offset:
                offset -= 1
            else:
                found.append(start * 8 + lowest.bit_length() - 1)
    return found
