// Evaluated in the page's own world, where the debugger's getEventListeners sees the page's listeners.
// It tells Rote's script of each node that listens to the pointer, by an event that no page listens for.
(() => {
  const listenersOf = Reflect.get(globalThis, 'getEventListeners');
  const PRESSES = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
  const ARRIVALS = ['mouseenter', 'mouseover', 'pointerenter', 'pointerover'];
  // A node that listens for this many kinds of event does so for all that it holds.
  const MANY = 16;
  const tell = (/** @type {Element | Document} */ node) => {
    const types = Object.keys(listenersOf(node));
    if (!types.length) return;
    const presses = PRESSES.some(type => types.includes(type)), arrivals = ARRIVALS.some(type => types.includes(type));
    const detail = types.length >= MANY ? 'all' : `${presses ? 'press' : ''} ${arrivals ? 'arrival' : ''}`;
    if (presses || arrivals) node.dispatchEvent(new CustomEvent('rote-listens', { detail, composed: true }));
  };
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  tell(document);
  for (const root of roots) {
    for (const el of root.querySelectorAll(':not(a[href], button, input, select, option, textarea, br)')) {
      if (el.shadowRoot) roots.push(el.shadowRoot);
      tell(el);
    }
  }
})();
