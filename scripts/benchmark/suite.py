"""The circuits that are timed: a folder's or generated ones, each as a binary AIGER file."""

import functools
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Dict, List, Optional

from . import generate
from .tools import Failure, Tools, output_of

SUFFIXES = (".aig", ".aag", ".blif", ".bench", ".json", ".txt")  # of namesakes, the first wins
MOST_CIRCUITS = 13


@dataclass(frozen=True)
class Circuit:
    name: str
    path: Path  # in the scratch folder, under a name that ABC's scripts can hold
    inputs: int  # with the state bits
    outputs: int
    ands: int


def measure(name: str, path: Path) -> Circuit:
    with path.open("rb") as file:
        _, inputs, latches, outputs, ands = map(int, file.readline().split()[1:6])
    return Circuit(name, path, inputs + latches, outputs + latches, ands)


def generated(tools: Tools, name: str, aig: generate.Aig) -> Circuit:
    return measure(name, aig.write(tools.scratch / f"generated-{name}.aig"))


def load(tools: Tools, source: Path, path: Path) -> Optional[Circuit]:
    try:
        # Converting would rewrite an AIGER file, and its own order of gates is part of the test.
        if source.suffix == ".aig":
            output_of(tools.booldiff, "info", source)
            path.symlink_to(source)
        else:
            output_of(tools.booldiff, "convert", source, "-o", path)
        circuit = measure(source.stem, path)
    except (Failure, ValueError):
        print(f"bench: leaving out {source}, which gives no binary AIGER circuit", file=sys.stderr)
        return None
    return circuit if circuit.inputs and circuit.ands else None


class Suite:
    def __init__(self, tools: Tools, folder: Optional[Path], names: List[str]) -> None:
        self.tools, self.folder, self.names = tools, folder, names

    @functools.cached_property
    def by_name(self) -> Dict[str, Circuit]:
        circuits = self.search(self.folder.resolve()) if self.folder else self.generate_all()
        if not circuits:
            raise Failure(f"there is no circuit in {self.folder}")
        return {circuit.name: circuit for circuit in circuits}

    def search(self, folder: Path) -> List[Circuit]:
        sources: Dict[str, Path] = {}
        for suffix in SUFFIXES:
            for path in sorted(folder.rglob(f"*{suffix}")):
                sources.setdefault(path.stem, path)
        loaded = (load(self.tools, source, self.tools.scratch / f"circuit{number}.aig")
                  for number, source in enumerate(sources.values()))
        return [circuit for circuit in loaded if circuit]

    def generate_all(self) -> List[Circuit]:
        tools = self.tools
        return [self.generate_multiplier(),
                generated(tools, "counter", generate.counter(tools.scaled(1001))),
                generated(tools, "cipher", generate.cipher(tools.scaled(27))),
                generated(tools, "datapath", generate.datapath(tools.scaled(80_000))),
                generated(tools, "large-datapath", generate.datapath(tools.scaled(800_000)))]

    def generate_multiplier(self) -> Circuit:
        return generated(self.tools, "multiplier",
                         generate.multiplier(8 if self.tools.quick else 48))

    @functools.cached_property
    def chosen(self) -> List[Circuit]:
        """From the smallest to the largest."""
        for name in self.names:
            if name not in self.by_name:
                raise Failure(f"there is no circuit '{name}' among {', '.join(self.by_name)}")
        circuits = sorted((self.by_name[name] for name in self.names or self.by_name),
                          key=lambda circuit: circuit.ands)
        return circuits if self.names else circuits[-MOST_CIRCUITS:]

    @functools.cached_property
    def multiplier(self) -> Circuit:
        """For the sections that need dense logic."""
        return self.by_name.get("multiplier") or self.generate_multiplier()
