"""A scene of two gates whose voxels are spelled out here, and the check of what a program made of it."""

import math
import struct
from collections.abc import Iterable

from programs import Report

VOXEL = 0.25
Cell = tuple[int, int, int]

PALETTE = [(200, 40, 30), (30, 160, 60), (40, 70, 210), (128, 128, 128), (240, 200, 40), (20, 20, 25)]
# In MagicaVoxel's axes, with z up. No rotation or reflection leaves it as it is.
ARCH = {
    (x, y, z): (x + 2 * y + 3 * z) % len(PALETTE)
    for x in range(8)
    for y in range(2)
    for z in range(6)
    if (z > 3 or not 2 <= x < 5) and (x, y, z) != (7, 0, 5)
}
# The name, the x of the middle, and the direction of x.
PLACES = [("Gate 木", 4, 1), ("Mirrored", -6, -1)]


def chunk(name: bytes, content: bytes, children: bytes = b"") -> bytes:
    return name + struct.pack("<ii", len(content), len(children)) + content + children


def dictionary(**entries: str) -> bytes:
    texts = [text.encode() for entry in entries.items() for text in entry]
    return struct.pack("<i", len(entries)) + b"".join(struct.pack("<i", len(text)) + text for text in texts)


def vox_file(models: list[dict[Cell, int]], graph: bytes = b"") -> bytes:
    content = b""
    for model in models:
        cells = b"".join(bytes([*cell, index + 1]) for cell, index in model.items())
        content += chunk(b"SIZE", struct.pack("<iii", 8, 2, 6))
        content += chunk(b"XYZI", struct.pack("<i", len(model)) + cells)
    colours = b"".join(bytes([*colour, 255]) for colour in PALETTE).ljust(1024, b"\0")
    return b"VOX " + struct.pack("<i", 150) + chunk(b"MAIN", b"", content + graph + chunk(b"RGBA", colours))


def scene_graph() -> bytes:
    def transform(node: int, child: int, named: bytes, key: bytes) -> bytes:
        return chunk(b"nTRN", struct.pack("<i", node) + named + struct.pack("<iiii", child, -1, -1, 1) + key)

    graph = transform(0, 1, dictionary(), dictionary()) + chunk(b"nGRP", struct.pack("<5i", 1, 0, 2, 2, 3))
    for node, (name, middle, direction) in enumerate(PLACES, 2):
        key = dictionary(_t=f"{middle} 1 3", _r="4" if direction > 0 else "20")
        graph += transform(node, 4, dictionary(_name=name), key)
    return graph + chunk(b"nSHP", struct.pack("<5i", 4, 0, 1, 0, 0))


def colour_at(point: list[float]) -> tuple[int, int, int] | None:
    x, up, front = (value / VOXEL for value in point)
    for _, middle, direction in PLACES:
        index = ARCH.get((math.floor((x - middle) * direction + 4), math.floor(-front), math.floor(up)))
        if index is not None:
            return PALETTE[index]
    return None


def linear(colour: Iterable[float]) -> list[float]:
    """Godot keeps vertex colours as eight bits of linear light, so colours are compared as those."""
    return [255 * ((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]


def problems_of_gates(seen: Report, colliders: int, letters: str = "utf-8") -> list[str]:
    problems = []
    names = sorted(name.replace("_", " ") for name in seen["meshes"])
    if names != sorted(name.encode(letters, "ignore").decode() for name, _, _ in PLACES):
        problems.append(f"the meshes are {names}")
    if seen["colliders"] != colliders:
        problems.append(f"there are {seen['colliders']} colliders, not {colliders}")
    axes = list(zip(*(corner for triangle in seen["triangles"] for corner in triangle["corners"])))
    size = [round(max(axis) - min(axis), 3) for axis in axes]
    if size != [18 * VOXEL, 6 * VOXEL, 2 * VOXEL]:
        problems.append(f"the size is {size}")
    for triangle in seen["triangles"]:
        (a, b, c), weights = triangle["corners"], seen["weights"]
        ab, ac = [q - p for p, q in zip(a, b)], [q - p for p, q in zip(a, c)]
        normal = [ab[(i + 1) % 3] * ac[(i + 2) % 3] - ab[(i + 2) % 3] * ac[(i + 1) % 3] for i in range(3)]
        point = [sum(w * corner[i] for w, corner in zip(weights, (a, b, c))) for i in range(3)]
        inwards = (1 if triangle["mirrored"] else -1) * VOXEL / 2 / math.hypot(*normal)
        wanted = colour_at([p + inwards * n for p, n in zip(point, normal)])
        if wanted is None or math.dist(linear(wanted), linear(triangle["colour"])) > 2:
            return [*problems, f"the face at {point} is {triangle['colour']}, not {wanted}"]
    return problems
