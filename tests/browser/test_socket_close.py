"""A socket ends cleanly in a browser, whichever side closes it."""

_OPEN = """async () => {
    window.sockets = await Promise.all(Array.from({ length: 10 }, () => new Promise((opened) => {
        const ws = new WebSocket(`ws://${location.host}/worlds/test/ws`);
        ws.ended = new Promise((ended) => { ws.onclose = (event) => ended([event.code, event.wasClean]); });
        ws.onopen = () => ws.send('{"op": "ping"}');
        ws.onmessage = () => opened(ws);
    })));
}"""


def test_closes_are_clean_from_either_side(browser, server):
    with browser.new_page() as page:
        page.goto(server.url)
        complaints = []
        page.on("console", lambda message: "WebSocket" in message.text and complaints.append(message.text))
        for close in (
            lambda: page.evaluate("sockets.forEach((ws) => ws.close(1000))"),
            lambda: server.request("/api/worlds/test", method="DELETE"),
        ):
            page.evaluate(_OPEN)
            close()
            assert page.evaluate("Promise.all(sockets.map((ws) => ws.ended))") == [[1000, True]] * 10
        assert complaints == []
