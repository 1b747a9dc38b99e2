// Runs in the page's own world, and only while teaching. It counts the timers that are pending,
// so that teaching waits for an effect that a page delays, such as a debounced search or a save.
// It also tells sockets.js whether a timer is running.
(() => {
  const SHORT_MS = 2000, LONG_MS = 5000;
  /** A timer that timers keep setting is a clock, and never ends. This is the depth from which one counts as such. */
  const CLOCK = 3;
  /** @type {Map<number, {at: number, delay: number, repeats: boolean}>} */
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

  /** @param {number} id @param {unknown} delay @param {boolean} repeats */
  function note(id, delay, repeats) {
    const ms = Number(delay) || 0;
    if (ms <= LONG_MS) pending.set(id, { at: Date.now(), delay: ms, repeats });
  }

  window.setTimeout = new Proxy(setTimeout, {
    apply(set, self, [callback, delay, ...rest]) {
      if (typeof callback !== 'function') return Reflect.apply(set, self, [callback, delay, ...rest]);
      const level = depth + 1;
      /** @type {number} */
      const id = Reflect.apply(set, self, [atDepth(callback, level, () => pending.delete(id)), delay, ...rest]);
      if (level < CLOCK) note(id, delay, false);
      return id;
    },
  });
  /** @type {ProxyHandler<typeof clearTimeout>} */
  const forgetting = {
    apply(clear, self, [id]) {
      pending.delete(id);
      return Reflect.apply(clear, self, [id]);
    },
  };
  window.clearTimeout = new Proxy(clearTimeout, forgetting);
  window.clearInterval = new Proxy(clearInterval, forgetting);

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
      const id = Reflect.apply(set, self, [noted, ...rest]);
      note(id, rest[0], true);
      return id;
    },
  });

  function runningTimer() {
    if (inInterval || depth >= CLOCK) return 'repeating';
    return depth > 0 ? 'once' : undefined;
  }

  /** @param {number} since */
  function count(since) {
    const all = [...pending.values()], recent = all.filter(timer => timer.at >= since);
    return {
      short: recent.filter(timer => !timer.repeats && timer.delay <= SHORT_MS).length,
      long: recent.filter(timer => !timer.repeats && timer.delay > SHORT_MS).length,
      repeating: recent.filter(timer => timer.repeats).length,
      slowestMS: Math.ceil(Math.max(0, ...all.filter(timer => timer.repeats).map(timer => timer.delay))),
    };
  }

  Object.defineProperty(window, Symbol.for('rote.timer'), { value: runningTimer });
  Object.defineProperty(window, Symbol.for('rote.timers'), { value: count });
})();
