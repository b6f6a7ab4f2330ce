"""IP addresses, prefixes and ports as ranges of numbers. Text that does not parse gives None."""

import ipaddress
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rules.core.patterns import regex

MAX_PORT = 65535

_ADDRESS = regex(r"[0-9a-fA-F:.]{2,45}")
_LENGTH = regex(r"[0-9]{1,3}")
_PORTS = regex(r"\s*([0-9]{1,5})\s*(?:-\s*([0-9]{1,5})\s*)?")
_PADDING = regex(r"(?<![^.])0+(?=[0-9])")


@dataclass(frozen=True, slots=True)
class Block:
    """A CIDR block. A single address is a block of one."""

    version: int
    first: int
    length: int
    has_host_bits: bool = False
    """It was written with an address other than its first, as in `10.0.0.5/24`."""

    @property
    def size(self) -> int:
        return 1 << ((32 if self.version == 4 else 128) - self.length)

    @property
    def last(self) -> int:
        return self.first + self.size - 1

    def contains(self, other: "Block") -> bool:
        return self.version == other.version and self.first <= other.first and other.last <= self.last

    def overlaps(self, other: "Block") -> bool:
        return self.version == other.version and self.first <= other.last and other.first <= self.last

    def is_covered_by(self, blocks: Iterable["Block"]) -> bool:
        """Whether the blocks together hold all its addresses."""
        reached = self.first
        for block in sorted(filter(self.overlaps, blocks), key=lambda each: each.first):
            if block.first <= reached:
                reached = max(reached, block.last + 1)
        return reached > self.last

    def address(self, offset: int = 0) -> str:
        return str((ipaddress.IPv4Address if self.version == 4 else ipaddress.IPv6Address)(self.first + offset))

    def __str__(self) -> str:
        return f"{self.address()}/{self.length}"


@dataclass(frozen=True, slots=True)
class Ports:
    first: int
    last: int

    def __contains__(self, port: int) -> bool:
        return self.first <= port <= self.last

    def overlaps(self, other: "Ports") -> bool:
        return self.first <= other.last and other.first <= self.last

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last}"


@lru_cache(maxsize=4096)
def parse_address(text: str) -> Block | None:
    """One address. Spaces around it and zeros before an octet are let through, since clouds differ on them."""
    text = text.strip()
    if not _ADDRESS.fullmatch(text):
        return None
    try:
        address = ipaddress.ip_address(text if ":" in text else _PADDING.sub("", text))
    except ValueError:
        return None
    return Block(address.version, int(address), address.max_prefixlen)


@lru_cache(maxsize=4096)
def parse_prefix(text: str) -> Block | None:
    """`address/length`."""
    written, _, length = text.strip().partition("/")
    address = parse_address(written)
    if address is None or not _LENGTH.fullmatch(length) or int(length) > address.length:
        return None
    host_part = address.first % (1 << (address.length - int(length)))
    return Block(address.version, address.first - host_part, int(length), host_part != 0)


def parse_block(text: str) -> Block | None:
    """A prefix or one address."""
    return parse_prefix(text) if "/" in text else parse_address(text)


def overlaps_among(named: Sequence[tuple[str, Block]]) -> Iterator[tuple[int, int, str]]:
    """The positions of two blocks that overlap, earlier first, and a name for the pair that outlives reordering."""
    by_name = sorted(range(len(named)), key=lambda position: named[position][0])
    told = None
    for rank, position in enumerate(by_name):
        name, block = named[position]
        others = (each for each in by_name[:rank] if named[each][1].overlaps(block))
        if name != told and (other := next(others, None)) is not None:
            told = name
            yield min(position, other), max(position, other), name


@lru_cache(maxsize=1024)
def parse_ports(text: str) -> Ports | None:
    """`80`, `8000-8080` or `*`."""
    if text.strip() == "*":
        return Ports(0, MAX_PORT)
    match = _PORTS.fullmatch(text)
    if match is None:
        return None
    first, last = int(match[1]), int(match[2] or match[1])
    return Ports(first, last) if first <= last <= MAX_PORT else None
