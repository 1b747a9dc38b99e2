// Runs in the page's own world, and only while teaching. It counts the short timers that are pending,
// so that teaching waits for an effect that a page delays, such as a debounced search or a save.
// It also tells sockets.js whether a timer is running.
(() => {
  const LONGEST_MS = 2000;
  /** A timer that timers keep setting is a clock, and never ends. This is the depth from which one counts as such. */
  const CLOCK = 3;
  /** When each pending timer was set. @type {Map<number, number>} */
  const pending = new Map();
  /** How many timers have led to the code that runs now. */
  let depth = 0;

  /** @param {Function} callback @param {number} level @param {() => void} [before] */
  const atDepth = (callback, level, before) =>
    /** @this {unknown} @param {unknown[]} args */
    function (...args) {
      before?.();
      depth = level;
      try {
        return callback.apply(this, args);
      } finally {
        depth = 0;
      }
    };

  window.setTimeout = new Proxy(setTimeout, {
    apply(set, self, [callback, delay, ...rest]) {
      if (typeof callback !== 'function') return Reflect.apply(set, self, [callback, delay, ...rest]);
      const level = depth + 1;
      /** @type {number} */
      const id = Reflect.apply(set, self, [atDepth(callback, level, () => pending.delete(id)), delay, ...rest]);
      if (!(delay > LONGEST_MS) && level < CLOCK) pending.set(id, Date.now());
      return id;
    },
  });
  window.clearTimeout = new Proxy(clearTimeout, {
    apply(clear, self, [id]) {
      pending.delete(id);
      return Reflect.apply(clear, self, [id]);
    },
  });

  let inInterval = false;
  window.setInterval = new Proxy(setInterval, {
    apply(set, self, [callback, ...rest]) {
      if (typeof callback !== 'function') return Reflect.apply(set, self, [callback, ...rest]);
      const noted = new Proxy(callback, {
        apply(_, that, args) {
          inInterval = true;
          try {
            return Reflect.apply(callback, that, args);
          } finally {
            inInterval = false;
          }
        },
      });
      return Reflect.apply(set, self, [noted, ...rest]);
    },
  });

  function runningTimer() {
    if (inInterval || depth >= CLOCK) return 'repeating';
    return depth > 0 ? 'once' : undefined;
  }

  Object.defineProperty(window, Symbol.for('rote.timer'), { value: runningTimer });
  Object.defineProperty(window, Symbol.for('rote.timers'), { value: (/** @type {number} */ since) => [...pending.values()].filter(at => at >= since).length });
})();
