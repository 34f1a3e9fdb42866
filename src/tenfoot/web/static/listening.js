// The two ways to hear the server's events. A socket is not among the six connections that all a browser's tabs share.

/**
 * @typedef {{ heard: (event: string, data: string) => void, ended: () => void }} Listener
 * @typedef {(address: string, listener: Listener) => () => void} Way It gives the function that stops it.
 */

const EVENTS = ["pulse", "parts", "gone"];

/** @type {Way} Each message is one event, written as in a stream. */
export function bySocket(address, { heard, ended }) {
  const socket = new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws"));
  socket.onmessage = ({ data }) => heard(field("event", data), field("data", data));
  socket.onclose = ended;
  return () => {
    socket.onmessage = socket.onclose = null;
    socket.close();
  };
}

/** @type {Way} */
export function byStream(address, { heard, ended }) {
  const source = new EventSource(address);
  for (const event of EVENTS) source.addEventListener(event, ({ data }) => heard(event, data));
  source.onerror = ended;
  return () => source.close();
}

/** @type {(name: string, message: string) => string} */
function field(name, message) {
  const opening = `${name}: `;
  return message.split("\r\n").find((line) => line.startsWith(opening))?.slice(opening.length) ?? "";
}
