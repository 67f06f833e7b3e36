"""`cenote serve`."""

import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import click

from .frame import cenote, progress_bar

FIRST_WORLD = "First cave"


@cenote.command()
@click.option(
    "--worlds",
    type=click.Path(file_okay=False, path_type=Path),
    default="worlds",
    help="The folder of worlds.",
)
@click.option(
    "--host", default="127.0.0.1", help="The address to listen on. Any but loopback requires a token."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The port. By default 8765, or any if that is in use."
)
@click.option("--no-browser", is_flag=True, help="Do not open the editor.")
def serve(worlds: Path, host: str, port: int | None, no_browser: bool) -> None:
    """Serve the editor. With no world yet, it generates one."""
    from ..generate import generate_world
    from ..web.factory import close_app, create_app, sharing_token
    from ..web.guard import is_loopback
    from ..web.server import listen

    token = None if is_loopback(host) else sharing_token()
    app = create_app(worlds, token)
    server, library, page = listen(app, host, port), app.extensions["library"], ""
    if not library.paths():
        with progress_bar() as progress:
            generate_world(library.new_path(FIRST_WORLD), progress=progress)
        page = f"worlds/{quote(FIRST_WORLD)}/"
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    url = f"http://{shown}:{server.port}/{page}" + (f"?token={quote(token)}" if token else "")
    click.echo(f"Cenote is at {url}\nWorlds are in {library.folder}. Ctrl+C stops it.")
    if not no_browser:
        # A text-mode browser would block until it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        with suppress(KeyboardInterrupt):
            server.serve_forever()
    finally:
        close_app(app)
