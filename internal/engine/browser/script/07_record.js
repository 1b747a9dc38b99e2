// The record that a value has picked. Its other words, such as its number, turn up in later steps: "Edit order 1042".

/** The words of the record around an element that a value finds, other than the value. @param {Element} el @param {Task} task @returns {string[]} */
function wordsOfRecord(el, task) {
  const MOST_WORDS = 20;
  const bearer = task.values.map(value => bearerOf(el, value)).find(Boolean);
  if (!bearer) return [];
  const row = closest(bearer.owner, ROWS);
  const chunks = (row && holds(row, el) ? chunksOfRow(row) : chunksOf(bearer.owner)).filter(identifies).slice(0, MOST_WORDS);
  const isOwn = (/** @type {Chunk} */ { text, owner }) => {
    const isOther = (/** @type {Element[]} */ [, other]) => !mentions(bearer.textIn(other), bearer.value);
    const others = inOtherRecords([owner, bearer.owner], isOther).map(([other]) => ownText(other));
    // A state such as "Open" is also what a button may say.
    return /[\d@]/.test(text) || differAsData([text, ...others]) || text.includes(' ') && others.length > 0 && !others.includes(text);
  };
  const words = chunks.filter(isOwn).flatMap(({ text }) => [text, ...text.match(/\d{2,}/g) ?? []]);
  return words.filter(word => word.length > 1 && !task.values.some(value => mentions(word, value) || mentions(value, word)) && !isAskedFor(word, task));
}

/** A text with gaps for the words of the records that earlier steps picked, and for the ids in the page's address. @param {string} text @param {Task} task */
function withoutRecordWords(text, task) {
  const ids = task.values.length ? (location.pathname + location.search + location.hash).match(/\d+/g) ?? [] : [];
  const isFree = (/** @type {string} */ word) => !isAskedFor(word, task) && !task.values.some(value => mentions(value, word));
  const words = [...task.record ?? [], ...ids.filter(isFree)].sort((a, b) => b.length - a.length);
  return words.reduce((rest, word) => (mentions(rest, word) ? rest.replace(wholeValue(word), /^\d+$/.test(word) ? ANY_NUMBER : ANY_WORDS) : rest), text);
}

/** A target whose name, groups, dialog and section are free of those words, if it then still finds one element. @param {Target | null} target @param {Task} task */
function apartFromRecord(target, task) {
  if (!target) return null;
  const name = withoutRecordWords(target.name ?? '', task);
  const saysWhatItDoes = /^[^‹]*\p{L}/u.test(name); // words before the first gap
  const isRecords = (/** @type {Scope} */ scope) => scope.kind !== 'row' && scope.name;
  const widened = {
    ...target,
    name: saysWhatItDoes ? name : target.name,
    within: target.within?.map(scope => (isRecords(scope) ? { ...scope, name: withoutRecordWords(scope.name ?? '', task) } : scope)),
  };
  return JSON.stringify(widened) !== JSON.stringify(target) && matchesOf(widened).length === 1 ? widened : target;
}
