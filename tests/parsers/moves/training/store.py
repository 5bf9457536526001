"""Turns PyTorch's weights into the arrays that `parsers/moves/network.py` reads."""

import numpy as np


def stored(traits, members):
    """Returns the arrays by name, each with the members along its first axis."""
    each = [_arrays(member) for member in members]
    names = np.frombuffer("\n".join(traits).encode(), np.uint8)
    return {"names": names} | {key: np.stack([one[key] for one in each]) for key in each[0]}


def _arrays(member):
    step = np.abs(member["traits.weight"]).max() / 127
    size = member["memory.weight_hh_l0"].shape[1]
    halved = np.repeat(np.float32([0.5, 0.5, 1, 0.5]), size)

    def ways(name):
        rows = [np.atleast_2d(member[f"memory.{name}_l0{way}"].T) for way in ("", "_reverse")]
        return np.stack(rows) * halved

    arrays = {
        "step": np.full((1, 1), step),
        "roles": member["roles.weight"],
        "input": ways("weight_ih"),
        "recurrent": ways("weight_hh"),
        "bias": ways("bias_ih") + ways("bias_hh"),
    }
    for layer in ("hidden", "outputs", "uses"):
        arrays[layer] = member[f"{layer}.weight"].T
        arrays[f"{layer} bias"] = member[f"{layer}.bias"][None]
    rounded = np.round(member["traits.weight"] / step).astype(np.int8)
    return {"traits": rounded} | {key: value.astype(np.float16) for key, value in arrays.items()}
