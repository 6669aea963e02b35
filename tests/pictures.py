"""PNG pictures for tests."""

import random
import struct
import zlib


def png(width, height, noisy=False, colour=b"\xcf\xa9\x55"):
    """Noise does not compress, so it makes a large file."""
    row = random.Random(0).randbytes if noisy else lambda size: colour * (size // 3)
    rows = b"".join(b"\0" + row(3 * width) for _ in range(height))
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
