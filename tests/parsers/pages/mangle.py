"""Damage such as a bad connection, a proxy or an editor does to a file."""

from random import Random

_DEBRIS = [
    *(b"<", b">", b"'", b"\0", b"\xff\xfe", b"\n", b"\n\n", b"&#0;", b"&#9999999;", b"<!--"),
    *(b"</td>", b"</table>", b"</div>", b"<hr>", b"<tr>", b"[quote]", b"[/s]", b"9" * 5000),
    *(text.encode() for text in ("²", "٣", "„", " -1,5 KPT ", " Scenarijus: ", " 999 proc ")),
]


def mangle(data: bytes, random: Random) -> bytes:
    for _ in range(random.randint(1, 4)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice([0, 1, 5, 40, 300])
        patch = random.choice(
            [b"", data[start:end] * 2, random.randbytes(3), random.choice(_DEBRIS)]
        )
        data = data[:start] + patch + data[end:]
    return data
