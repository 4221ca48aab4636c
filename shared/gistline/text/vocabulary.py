"""Hash tables from word keys to numbers, for use inside kernels."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from gistline.compiled import Indices, Ints, Keys, between, kernel, step
from gistline.text.words import keys_of, pair_keys

UNKNOWN = -1

# A slot holds the top 40 bits of a key, and in the other 24 its number plus one.
_NUMBER_BITS = np.uint64(24)
_NUMBER_MASK = np.uint64((1 << 24) - 1)
_SLOT_SHIFT = np.uint64(38)


class Vocabulary:
    """A list of words, in which a whole batch of words can be looked up at once."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.table = build_table(keys_of(words), np.arange(len(words), dtype=np.int32))

    def __len__(self) -> int:
        return len(self.words)

    def ids(self, keys: Keys) -> Ints:
        """Return each word's place in the list, or UNKNOWN."""
        return look_up_all(self.table, keys)

    def to_bytes(self) -> bytes:
        return "\n".join(self.words).encode()

    @staticmethod
    @cache
    def from_bytes(data: bytes) -> Vocabulary:
        """Equal lists give the same object, so that models share their look-ups."""
        return Vocabulary(data.decode().split("\n"))


def flag_table(words_by_flag: Mapping[int, str]) -> Keys:
    """Build a table that gives each listed word the flags under which it stands.

    An entry written `two_words` is found by the key of the pair.
    """
    flags: dict[int, int] = {}
    for flag, entries in words_by_flag.items():
        for entry in entries.split():
            keys = keys_of(entry.split("_"))
            key = int(keys[0] if len(keys) == 1 else pair_keys(keys)[0])
            flags[key] = flags.get(key, 0) | flag
    return build_table(np.array(list(flags), np.uint64), np.array(list(flags.values()), np.int32))


def build_table(keys: Keys, numbers: Ints) -> Keys:
    table = np.zeros(max(4096, 2 << len(keys).bit_length()), np.uint64)
    _fill(table, keys, numbers)
    return table


@step
def _slot(table: Keys, key: np.uint64) -> np.uint64:
    mask = np.uint64(len(table) - 1)
    slot = (key >> _SLOT_SHIFT) & mask
    # One test, which nearly always fails. Whether the key is there would be mispredicted.
    while min(table[slot], (table[slot] ^ key) >> _NUMBER_BITS):
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _fill(table: Keys, keys: Keys, numbers: Ints) -> None:
    for at in range(len(keys)):
        table[_slot(table, keys[at])] = (keys[at] & ~_NUMBER_MASK) | np.uint64(numbers[at] + 1)


@step
def look_up(table: Keys, key: np.uint64) -> int:
    return int(np.int64(table[_slot(table, key)] & _NUMBER_MASK)) - 1


@step
def flags_of(table: Keys, key: np.uint64) -> int:
    return max(look_up(table, key), 0)


@step
def has_flag(table: Keys, key: np.uint64, flags: int) -> bool:
    return flags_of(table, key) & flags != 0


@kernel
def look_up_all(table: Keys, keys: Keys) -> Ints:
    numbers = np.empty(len(keys), np.int32)
    for at in range(len(keys)):
        numbers[at] = look_up(table, keys[at])
    return numbers


@step
def number_distinct(keys: Keys, bounds: Ints) -> tuple[Indices, Indices, Ints]:
    """Number the distinct keys of each run, in order of appearance, counting on across runs.

    Returns each key's number, where each number first stands, and each run's first number.
    """
    numbers, first_seen = np.empty(len(keys), np.uint32), np.empty(len(keys) + 1, np.uint32)
    first_number = np.zeros(len(bounds), np.int32)
    count = np.uint32(0)
    for run in range(len(bounds) - 1):
        size = 64
        while size < 8 * (bounds[run + 1] - bounds[run]):
            size *= 2
        # Each slot holds where a key was first seen, plus one. A free slot stands for the key in
        # hand, so that new and old keys take one path, and no branch is mispredicted.
        slots, mask = np.zeros(size, np.uint32), np.uint64(size - 1)
        for at in between(bounds[run], bounds[run + 1]):
            slot = (keys[at] >> _SLOT_SHIFT) & mask
            while True:
                first = np.minimum(np.uint32(slots[slot] - np.uint32(1)), np.uint32(at))
                if keys[first] == keys[at]:
                    break
                slot = (slot + np.uint64(1)) & mask
            slots[slot], first_seen[count], numbers[at] = first + np.uint32(1), at, count
            numbers[at] = numbers[first]
            count = np.uint32(count + np.uint32(first == at))
        first_number[run + 1] = count
    return numbers, first_seen[:count], first_number
