"""The section "Chance"."""

from math import floor

WRAP = 2**64
G, A, B = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


def threshold(share):
    return max(1, floor(share * 65536 + 0.5)) if share else 0


def hash_of(x, y, salt):
    h = (x * G + y * 0xC2B2AE3D27D4EB4F + (salt + 1) * 0xD6E8FEB86659FD93) % WRAP
    h = (h ^ (h >> 30)) * A % WRAP
    h = (h ^ (h >> 27)) * B % WRAP
    return h ^ (h >> 31)


def word(seed, x, row, n):
    w = (hash_of(x, row, seed) + n * G) * A % WRAP
    w = (w ^ (w >> 32)) * B % WRAP
    return w ^ (w >> 32)


def coin(seed, x, y, n):
    return word(seed, x, y // 64, n) >> (63 - y % 64) & 1


def roll(seed, x, y, step, change):
    number = 0
    for digit in range(16):
        number = 2 * number + coin(seed, x, y, 16384 * step + 16 * (change + 1) + digit)
    return number
