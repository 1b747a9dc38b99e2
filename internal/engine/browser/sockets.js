// Runs in the own world of every document and worker, before its scripts. Chromium cannot pause a WebSocket's message,
// so this keeps each one until Rote has said whether it may leave.
(() => {
  /** The most messages that wait in Go at once, and the longest text that it is shown. */
  const MOST_REPORTED = 32;
  const LONGEST_TEXT = 16 << 20;

  const scope = /** @type {{roteSocket?: (message: string) => void, navigation?: EventTarget}} */ (/** @type {unknown} */ (globalThis));
  const report = scope.roteSocket;
  if (!report) return;
  delete scope.roteSocket;
  // A page that finds this missing uses WebSocket.
  Reflect.deleteProperty(globalThis, 'WebSocketStream');

  const { prototype, OPEN, CLOSING } = WebSocket;
  const { send, close } = prototype;
  const { stringify } = JSON;
  const nativeState = /** @type {() => number} */ (Object.getOwnPropertyDescriptor(prototype, 'readyState')?.get);
  const nativeURL = /** @type {() => string} */ (Object.getOwnPropertyDescriptor(prototype, 'url')?.get);

  /** @typedef {{id: number, socket: WebSocket, data: string | Blob | ArrayBuffer, timer: string | undefined}} Message */
  /** The messages that wait, in their order. @type {Message[]} */
  const waiting = [];
  /** The sockets that the page has closed while their messages wait, with the arguments. @type {WeakMap<WebSocket, unknown[]>} */
  const closing = new WeakMap();
  /** Where the page asked to go while messages wait. @type {(() => void) | undefined} */
  let leave;
  // The verdict on an earlier document's message must fit none of this one's.
  let lastID = Math.floor(Math.random() * 2 ** 48);

  /** @param {WebSocket} socket */
  const isOpen = socket => nativeState.call(socket) === OPEN;
  /** @param {WebSocket} socket */
  const hasWaiting = socket => waiting.some(message => message.socket === socket);

  /** The data as it is now, since the page may use a buffer again. @param {unknown} data @returns {Message['data']} */
  function copyOf(data) {
    if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice().buffer;
    const kind = Object.prototype.toString.call(data); // instanceof fails for another frame's objects
    if (kind === '[object ArrayBuffer]') return /** @type {ArrayBuffer} */ (data).slice(0);
    if (kind === '[object Blob]' || kind === '[object File]') return /** @type {Blob} */ (data);
    return `${data}`;
  }

  /** @param {Message} message */
  function ask({ id, socket, data, timer }) {
    const binary = typeof data !== 'string';
    const tooLong = !binary && data.length > LONGEST_TEXT;
    report?.(stringify({ id, url: nativeURL.call(socket), text: binary || tooLong ? '' : data, binary, tooLong, timer }));
  }

  /**
   * No verdict can reach a document that has begun to leave, so it stays until its messages have gone.
   * @param {Event} event
   */
  function putOffLeaving(event) {
    const { destination, formData, downloadRequest, navigationType } = /** @type {NavigateEvent} */ (event);
    const canBeDoneLater = !formData && downloadRequest === null && navigationType !== 'traverse';
    if (destination.sameDocument || !canBeDoneLater || event.defaultPrevented) return;
    event.preventDefault();
    if (navigationType === 'reload') leave = () => location.reload();
    else if (navigationType === 'replace') leave = () => location.replace(destination.url);
    else leave = () => location.assign(destination.url);
  }

  /** Carries out the verdict on the oldest message. @param {number} id @param {boolean} allowed */
  function release(id, allowed) {
    if (waiting[0]?.id !== id) return;
    const [{ socket, data }] = waiting.splice(0, 1);
    if (allowed && isOpen(socket)) send.call(socket, data);
    if (waiting.length >= MOST_REPORTED) ask(waiting[MOST_REPORTED - 1]);
    if (waiting.length === 0) {
      scope.navigation?.removeEventListener('navigate', putOffLeaving);
      leave?.();
      leave = undefined;
    }
    const closeArguments = closing.get(socket);
    if (closeArguments && !hasWaiting(socket)) {
      closing.delete(socket);
      Reflect.apply(close, socket, closeArguments);
    }
  }

  prototype.send = new Proxy(send, {
    apply(_, socket, args) {
      // These send nothing, and fail in the browser's own way.
      if (!isOpen(socket) || args.length === 0) return Reflect.apply(send, socket, args);
      if (closing.has(socket)) return;
      const message = { id: ++lastID, socket, data: copyOf(args[0]), timer: Reflect.get(globalThis, Symbol.for('rote.timer'))?.() };
      waiting.push(message);
      if (waiting.length === 1) scope.navigation?.addEventListener('navigate', putOffLeaving);
      if (waiting.length <= MOST_REPORTED) ask(message);
    },
  });
  prototype.close = new Proxy(close, {
    apply(_, socket, args) {
      if (!hasWaiting(socket)) return Reflect.apply(close, socket, args);
      if (!closing.has(socket)) closing.set(socket, args);
    },
  });
  Object.defineProperty(prototype, 'readyState', {
    /** @this {WebSocket} */
    get() {
      return closing.has(this) && isOpen(this) ? CLOSING : nativeState.call(this);
    },
  });
  Object.defineProperty(globalThis, Symbol.for('rote.release'), { value: release });
})();
