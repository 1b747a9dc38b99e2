// Runs in the page's own world, and only while teaching. It counts the short timers that are pending,
// so that teaching waits for an effect that a page delays, such as a debounced search or a save.
(() => {
  const LONGEST_MS = 2000;
  /** When each pending timer was set. @type {Map<number, number>} */
  const pending = new Map();
  let depth = 0;
  window.setTimeout = new Proxy(setTimeout, {
    apply(set, self, [callback, delay, ...rest]) {
      if (typeof callback !== 'function') return Reflect.apply(set, self, [callback, delay, ...rest]);
      const level = depth + 1;
      const id = Reflect.apply(set, self, [function (...args) {
        pending.delete(id);
        depth = level;
        try {
          return callback.apply(this, args);
        } finally {
          depth = 0;
        }
      }, delay, ...rest]);
      // A timer that timers keep setting is a clock, and never ends.
      if (!(delay > LONGEST_MS) && level <= 2) pending.set(id, Date.now());
      return id;
    },
  });
  window.clearTimeout = new Proxy(clearTimeout, {
    apply(clear, self, [id]) {
      pending.delete(id);
      return Reflect.apply(clear, self, [id]);
    },
  });
  Object.defineProperty(window, Symbol.for('rote.timers'), { value: (/** @type {number} */ since) => [...pending.values()].filter(at => at >= since).length });
})();
