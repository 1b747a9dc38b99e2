// What Go can call.

const calls = {
  guardKeys, endKeys, readyForKey, hasCaret, leaveField, besideCaret,
  find, candidates, shows, describe, noteBeforeTyping, aim, aimThrough, expectPress, endPress, coverControls, focus, prepareTyping,
  setPicker, choose, option, attach, inspect, read, scroll, nextFrame, snapshot, showsText, conceal, reveal, storage, restoreStorage, outline,
  scrollList,
  survey, listEdges, listPage, turnListPage,
  holdings, rowValues,
  textsToJudge, countRows, at, boxOf, usage,
};

globalThis.rote = {
  /** @param {keyof typeof calls} name @param {unknown[]} args */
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
