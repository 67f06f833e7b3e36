"""The web runtime's driver for the conformance suite."""

from pathlib import Path


def command(folder):
    return ["node", Path(__file__).with_name("driver.mjs"), folder]
