/** Runs inside the editor's page, and times what the user would see. The expression's value is its toolkit. */
(app) => ({
  /** For each batch of a stroke: milliseconds from its first pointer event to its preview, and to its tiles. */
  timeStrokes() {
    const times = { preview: [], tiles: [] };
    let firstUnsent = null;
    const note = (event) => {
      if (!event.buttons) return;
      firstUnsent ??= event.timeStamp;
      requestAnimationFrame(() => setTimeout(() => times.preview.push(performance.now() - event.timeStamp)));
    };
    for (const type of ["pointerdown", "pointerrawupdate"]) addEventListener(type, note, true);
    const send = app.net.send.bind(app.net);
    app.net.send = (op, fields) => {
      const [ack, started] = [send(op, fields), firstUnsent];
      if (op !== "paint" || started === null) return ack;
      firstUnsent = null;
      // The timeout runs once the frame has been handed to the screen.
      const shown = ack
        .then(() => app.view.tiles.current())
        .then(() => new Promise((done) => setTimeout(done)));
      app.track(shown.then(() => times.tiles.push(performance.now() - started)));
      return ack;
    };
    return times;
  },

  /** Fly through [x, y, scale] stops, moving at every frame. Gives the frames' lengths, and the most tile bytes held. */
  async fly(stops, seconds) {
    const frames = [];
    const start = await new Promise(requestAnimationFrame);
    let [before, bytes] = [start, 0];
    for (;;) {
      const now = await new Promise(requestAnimationFrame);
      const place = ((now - start) / 1000 / seconds) * (stops.length - 1);
      if (place >= stops.length - 1) return { frames, bytes };
      const [from, to, share] = [stops[Math.floor(place)], stops[Math.floor(place) + 1], place % 1];
      const between = (axis) => from[axis] + share * (to[axis] - from[axis]);
      app.view.lookAt(between(0), between(1), from[2] * (to[2] / from[2]) ** share);
      frames.push(now - before);
      [before, bytes] = [now, Math.max(bytes, app.view.tiles.store.bytes)];
    }
  },
});
