sessionStorage.tab ??= crypto.randomUUID();
export const tab = sessionStorage.tab;

/** Set by the page: what a test can do as the person, and what to do with an event that the server pushes. */
export const remote = { actions: {}, onEvent() {} };

let socket;

export function connect() {
  socket = new WebSocket(`ws://${location.host}/?tab=${tab}`);
  socket.onmessage = async ({ data }) => {
    const { id, action, args, event } = JSON.parse(data);
    if (event) return remote.onEvent(event);
    try {
      tell({ id, result: await remote.actions[action](...args) });
    } catch (error) {
      tell({ id, error: String(error) });
    }
  };
  socket.onclose = () => setTimeout(connect, 500);
  return new Promise((resolve) => (socket.onopen = resolve));
}

export const tell = (message) => socket.send(JSON.stringify(message));
