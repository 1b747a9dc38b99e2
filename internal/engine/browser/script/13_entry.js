// How Go calls this script.

globalThis.rote = {
  /** @param {string} name @param {unknown[]} args */
  call(name, args) {
    memo = new Map();
    try {
      return calls[name](...args);
    } finally {
      memo = new Map(); // lets go of the elements
    }
  },
  elementOf,
  handleOf,
};
