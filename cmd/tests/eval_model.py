"""The result of `eval`, worked out from the definition of Df and of each format."""
import json
import random
import re

OPS = {
    "and": all,
    "or": any,
    "xor": lambda bits: sum(bits) % 2,
    "nand": lambda bits: not all(bits),
}


def random_circuit(seed, inputs, outputs, gate_count):
    rng = random.Random(seed)
    nets, gates = list(inputs), []
    for g in range(gate_count):
        gates.append({"name": f"g{g}", "op": rng.choice(["and", "or", "xor", "xor", "nand"]),
                      "args": rng.choices(nets, k=rng.randint(1, 3))})
        nets.append(f"g{g}")
    return {"inputs": inputs, "gates": gates,
            "outputs": [{"name": name, "from": rng.choice(nets)} for name in outputs]}


def simulate(circuit, x):
    values = dict(zip(circuit["inputs"], x))
    for gate in circuit["gates"]:
        values[gate["name"]] = int(OPS[gate["op"]]([values[arg] for arg in gate["args"]]))
    return [values[output["from"]] for output in circuit["outputs"]]


def field(name):
    if name not in ("", "-") and not re.search(r'^#|[\x00-\x20,"\\]', name):
        return name
    return json.dumps(name, ensure_ascii=False).replace(" ", r"\u0020").replace(",", r"\u002c")


def bit_string(bits):
    return "".join(map(str, bits)) or "-"


def number(bits):
    return sum(bit << k for k, bit in enumerate(bits))


def hex_digits(bits):
    return f"{number(bits):0{(len(bits) + 3) // 4}x}" if bits else "-"


class Result:
    """`seeds` are positions of inputs, and each vector is a list of bits."""

    def __init__(self, circuit, seeds, vectors):
        self.inputs = circuit["inputs"]
        self.outputs = [output["name"] for output in circuit["outputs"]]
        self.lanes = [self.inputs[seed] for seed in seeds]
        self.vectors = []
        for x in vectors:
            f = simulate(circuit, x)
            flipped = {seed: simulate(circuit, [bit ^ (i == seed) for i, bit in enumerate(x)])
                       for seed in set(seeds)}
            df = [[f[o] ^ flipped[seed][o] for seed in seeds] for o in range(len(f))]
            self.vectors.append((x, f, df))

    def spell(self, form, bits):
        if form == "sparse":
            return ",".join(field(lane) for lane, bit in zip(self.lanes, bits) if bit) or "-"
        return hex_digits(bits) if form == "hex" else bit_string(bits)

    def lines(self, form):
        """What lies between the head and `# end` in the text, sparse or hex format."""
        for v, (x, f, df) in enumerate(self.vectors):
            yield f"# x {v} {bit_string(x)}"
            for name, value, bits in zip(self.outputs, f, df):
                yield f"{v} {field(name)} {value} {self.spell(form, bits)}"

    def objects(self):
        return [{"vector": v, "x": bit_string(x),
                 "results": [{"output": name, "f": value, "df": bit_string(bits)}
                             for name, value, bits in zip(self.outputs, f, df)]}
                for v, (x, f, df) in enumerate(self.vectors)]

    def table(self):
        yield ["vector", "output", "f", *self.lanes]
        for v, (_, f, df) in enumerate(self.vectors):
            for name, value, bits in zip(self.outputs, f, df):
                yield [str(v), name, str(value), *map(str, bits)]

    def bus_lines(self):
        """For circuits whose buses ascend from 0 without gaps."""
        for v, (x, f, df) in enumerate(self.vectors):
            yield " ".join([f"{v} in"] + [f"{n}={text}" for n, text, _ in words(self.inputs, x)])
            yield " ".join([f"{v} out"] + [f"{n}={text}" for n, text, _ in words(self.outputs, f)])
            for lane, column in zip(self.lanes, zip(*df)):
                changes = [f"{n}^{text}" for n, text, value in words(self.outputs, column) if value]
                if changes:
                    yield " ".join([f"{v} flip {field(lane)}"] + changes)


def words(names, bits):
    buses = {}
    for name, bit in zip(names, bits):
        buses.setdefault(name.split("[")[0], []).append(bit)
    return [(field(name), "0x" * (len(bus) > 1) + hex_digits(bus), number(bus))
            for name, bus in buses.items()]
