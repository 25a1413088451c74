"""Arithmetic on bit planes agrees with plain arithmetic."""

import numpy as np
import pytest

from quickplay_sim.sampling.bit_planes import Adder, at_least, set_bits


def packed(flags):
    return np.packbits(flags, bitorder="little").view(np.uint64)


def test_every_byte_is_compared_with_every_other():
    numbers = np.arange(256)
    planes = [packed(numbers >> bit & 1) for bit in range(8)]
    for least in range(256):
        flags = at_least(planes, least)
        assert flags.tolist() == packed(numbers >= least).tolist()
        flags[:] = 0  # as an adder may, which must leave the planes alone


@pytest.mark.parametrize("rows", [0, 1, 2, 3, 56, 600])
def test_flags_are_added_up(rows):
    flags = np.random.default_rng(rows).random((rows, 128)) < np.linspace(1, 0, 128)
    adder = Adder()
    for row in flags:
        adder.add(packed(row))
    assert adder.sums(100, np.dtype(np.uint16)).tolist() == flags.sum(axis=0)[:100].tolist()


@pytest.mark.parametrize("share", [0, 0.01, 1])
@pytest.mark.parametrize("dtype", [np.uint16, np.uint64])
def test_set_bits_are_all_found(share, dtype):
    flags = np.random.default_rng(0).random(6400) < share
    assert sorted(set_bits(packed(flags).view(dtype))) == np.flatnonzero(flags).tolist()
