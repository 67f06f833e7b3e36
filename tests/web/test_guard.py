"""Who may use a server."""

import os
import re
import subprocess
import sys

import pytest
import websocket

from cenote.web import create_app
from cenote.web.factory import close_app
from tests.server import Server, Socket, add_world

ELSEWHERE = "https://elsewhere.example"


def test_another_sites_page_can_neither_open_the_socket_nor_write(server):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        server.socket(origin=ELSEWHERE)
    for origin in (ELSEWHERE, "null", "http://127.0.0.1:1"):
        assert server.request("/api/worlds/test", method="DELETE", headers={"Origin": origin})[0] == 403
    assert (server.folder / "test.cenote").exists()
    assert server.request("/api/worlds/test", method="DELETE", headers={"Origin": server.url})[0] == 200


def test_a_name_that_merely_points_at_this_machine_is_refused(server):
    assert server.request("/api/worlds", headers={"Host": f"elsewhere.example:{server.port}"})[0] == 403
    assert server.request("/api/worlds", headers={"Host": f"localhost:{server.port}"})[0] == 200


def test_a_world_that_is_not_there_gets_a_plain_page(server):
    status, _, page = server.request("/worlds/<b>/", headers={"Accept": "text/html"})
    assert status == 404
    assert "there is no world called &#39;&lt;b&gt;&#39;" in page.decode()


def test_every_route_needs_the_token(tmp_path):
    app = create_app(tmp_path, "secret")
    asked = 0
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<[^>]+>", "1", rule.rule)
        for method in rule.methods:
            for query in ("", "?token=wrong"):
                assert app.test_client().open(path + query, method=method).status_code == 401, (method, path)
                asked += 1
    close_app(app)
    assert asked > 100


def test_sharing_makes_a_token_that_a_browser_needs_only_once(tmp_path):
    add_world(tmp_path)
    with Server(tmp_path, "--host", "0.0.0.0") as server:
        token = server.link.partition("?token=")[2]
        assert len(token) >= 32
        assert server.request("/api/worlds")[0] == 401
        assert server.request("/api/worlds", headers={"Authorization": f"Bearer {token}"})[0] == 200
        with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
            server.socket()
        server.socket(query=f"?token={token}").do("step")
    app = create_app(tmp_path, token)
    browser = app.test_client()
    first = browser.get(f"/worlds/test/?token={token}", headers={"Accept": "text/html"})
    assert first.location == "/worlds/test/"
    assert browser.get(first.location).status_code == 200
    close_app(app)


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn does not run on Windows")
def test_one_gunicorn_worker_with_threads_serves_the_socket(tmp_path):
    add_world(tmp_path)
    command = [sys.executable, "-m", "gunicorn", "--workers", "1", "--threads", "32", "--bind", "127.0.0.1:0"]
    command.append(f"cenote.web:create_shared_app({str(tmp_path)!r})")
    env = os.environ | {"CENOTE_TOKEN": "secret", "HOME": str(tmp_path)}
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, encoding="utf-8", env=env, cwd=tmp_path
    ) as process:
        try:
            address = next(
                found[1] for line in process.stderr if (found := re.search(r"at: http://(\S+)", line))
            )
            with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
                Socket(f"ws://{address}/worlds/test/ws")
            painter, watcher = (Socket(f"ws://{address}/worlds/test/ws?token=secret") for _ in range(2))
            watcher.do("camera", view=[0, 0, 50, 50])
            painter.do("paint", value=1, points=[[5, 5]])
            assert watcher.until(type="dirty")["cells"] == [[4, 4, 3, 3]]
            painter.close()
            watcher.close()
        finally:
            process.terminate()
        assert "Traceback" not in process.stderr.read()
