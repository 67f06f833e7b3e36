import pytest

from tests.server import Server, add_world


@pytest.fixture
def server(tmp_path):
    """As the usual one, but it fails the test if it prints a traceback."""
    folder, log = tmp_path / "worlds", tmp_path / "stderr.txt"
    folder.mkdir()
    add_world(folder)
    with log.open("w") as stderr, Server(folder, stderr=stderr) as running:
        yield running
    assert "Traceback" not in log.read_text(), log.read_text()
