"""Sets of people as integers, a bit per position, so that set logic runs at the speed of C."""

import heapq
from collections.abc import Mapping, Sequence

_BLOCK_BYTES = 64
# A bitset costs a bit per person, however few it holds. Small sets are quick to make on demand.
_KEPT = 1_024


class Index:
    """The set of people for each key."""

    def __init__(self, positions: Mapping[str, Sequence[int]]) -> None:
        self._positions = positions
        largest = heapq.nlargest(_KEPT, positions, key=self.count)
        self._kept = {key: from_positions(positions[key]) for key in largest}

    def count(self, key: str) -> int:
        return len(self._positions.get(key, ()))

    def __getitem__(self, key: str) -> int:
        return self._kept.get(key) or from_positions(self._positions.get(key, ()))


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
