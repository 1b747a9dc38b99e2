// What the pointer's arrival changes, such as an unfolding label or a title that becomes a tooltip, is no part of a description.

/** The element that was found last, and the words that it was found by. @type {{el: Element, signature: string, label: string | null, words: Map<Element, string[]>} | null} */
let lastFound = null;

/** @param {Target} target */
const signatureOf = ({ role, name, mark, within }) => [role, name, mark?.value, ...(within ?? []).flatMap(scope => (scope.keys ?? []).map(key => key.text))].join('\n');

/** @param {Element} el */
const wordTexts = el => wordsIn(el).map(word => word.text);

/** Notes the words of an element and of its row's keys. @param {Element} el @param {Target} target */
function noteFound(el, target) {
  const keys = (target.within ?? []).flatMap(scope => scope.keys ?? []);
  const owners = keys.flatMap(key => {
    const isKey = (/** @type {Chunk} */ chunk) => fits(chunk.text, chunk.owner, squeeze(key.text));
    const row = ancestorsOf(el).find(up => chunksOfRow(up).some(isKey));
    return row ? chunksOfRow(row).filter(isKey).map(chunk => chunk.owner) : [];
  });
  const watched = target.role === 'value' ? [] : [el, ...owners];
  lastFound = watched.length ? { el, signature: signatureOf(target), label: el.ariaLabel, words: new Map(watched.map(part => [part, wordTexts(part)])) } : null;
}

/** The element that a target found a moment ago, if the pointer is on it and it has lost none of its words. @param {Target} target @returns {Element[]} */
function foundBeforePointer(target) {
  if (lastFound?.signature !== signatureOf(target) || !lastFound.el.isConnected) return [];
  const { el, label, words } = lastFound;
  const keptWords = [...words].every(([part, texts]) => part.isConnected && texts.every(text => wordTexts(part).includes(text)));
  const keptLabel = label === null || label === el.ariaLabel;
  const inPlace = (target.within ?? []).every(scope => scope.kind === 'row' || inScope(el, scope))
    && (!target.mark || !SHOWN_MARKS.includes(target.mark.by) || hasMark(el, target.mark));
  const isField = el.matches('input, select, textarea'); // its words are in a label, which was not noted
  return !isField && el.matches(':is(:hover)') && usable(el) && keptWords && keptLabel && inPlace ? [el] : [];
}
