// Finding a target's row after its list has been drawn in another way, as when a table has become cards.

/** Whether two siblings are built as two records of one list are. @param {Element} a @param {Element} b */
function builtAlike(a, b) {
  const [first, second] = [chunksOf(a)[0], chunksOf(b)[0]];
  if (a === b || kindOf(a) !== kindOf(b) || !first || !second) return false;
  return kindOf(first.owner) === kindOf(second.owner) && (chunksOf(a).length > 1 || first.owner !== a) && controlsOfPart(a).length + controlsOfPart(b).length > 0;
}

/** @param {Element} el */
const recordsLike = el => childElementsOf(el.parentElement).filter(other => builtAlike(el, other));

/** The innermost record around a text. One without controls counts too, so that a neighbour's are never taken for its own. @param {Chunk} chunk */
function recordHolding(chunk) {
  for (const up of [chunk.owner, ...ancestorsOf(chunk.owner)]) {
    if (up.matches(BEYOND_ROWS)) return null;
    if (up.matches(ROWS) || !up.matches(CELLS) && (looksLikeCard(up) || recordsLike(up).length > 0)) return up;
  }
  return null;
}

/** Whether a record still has the place where a key stood. The key is then not in it, or the row would have been found. @param {Key} key @param {Element} record @param {Chunk} chunk */
function keepsPlaceOf(key, record, chunk) {
  const table = placeInTable(chunk.owner)?.table;
  if (key.column) return table !== undefined && headersOf(table).includes(key.column);
  return chunksOf(record).some(other => kindOf(other.owner) === key.place?.split('#')[0]);
}

/** Whether a text is a key's value, alone or after the name of its column, as in "Order: PO-51". @param {Chunk} chunk @param {Key} key */
function spellsKey(chunk, key) {
  const value = squeeze(key.text);
  const spellings = key.column ? [value, `${key.column} ${value}`, `${key.column}: ${value}`] : [value];
  return spellings.some(spelling => fits(chunk.text, chunk.owner, spelling));
}

/** The words that say what a text is, if any. @param {Chunk} chunk */
const wordsOver = chunk => closest(chunk.owner, '[data-label]')?.getAttribute('data-label') ?? textBefore(chunk.owner).text;

/** The texts of a record that the others of its list do not all have too. @param {Element} record */
function ownChunks(record) {
  const others = recordsLike(record);
  const isCommon = (/** @type {Chunk} */ chunk) => others.length > 0 && others.every(other => chunksOf(other).some(({ text }) => text === chunk.text));
  return chunksOf(record).filter(chunk => identifies(chunk) && !isCommon(chunk));
}

/**
 * Whether a text says whose record this is, rather than being one of its details, such as its manager.
 * @param {Chunk} chunk @param {Element} record @param {Key} key @param {number[]} taughtWords those of the taught page, its columns among them
 */
function namesRecord(chunk, record, key, taughtWords) {
  const own = ownChunks(record), caption = wordsOver(chunk);
  const isColumn = (/** @type {Chunk} */ other) => other.text.replace(/\s*:$/, '') === key.column;
  const continuesIt = (/** @type {Chunk} */ other) => other.owner !== chunk.owner && isInline(other.owner) && parentOf(other.owner) === parentOf(chunk.owner);
  if (isInline(chunk.owner) && own.some(other => continuesIt(other) && !isColumn(other))) return false;
  if (key.column && (caption === key.column || !fits(chunk.text, chunk.owner, squeeze(key.text)))) return true;
  const isOtherColumn = textBefore(chunk.owner).firm || closest(chunk.owner, '[data-label]') !== null || taughtWords.includes(checksumOf(caption.toLowerCase()));
  if (!key.lead || isOtherColumn || chunksOf(record).some(isColumn)) return false;
  const heading = record.querySelector(HEADINGS);
  return heading ? textOf(heading) === chunk.text : own[0]?.owner === chunk.owner;
}

/**
 * The one record that has the key of a target's row, where no row has it in its taught place. `match` is as skill.RowMatch has it.
 * @param {Target} target @returns {{row: Element, match: string} | null}
 */
function redrawnRow(target) {
  const rows = rowScopesOf(target), [key, ...moreKeys] = rows[0]?.keys ?? [];
  if (rows.length !== 1 || !key || !scopesOfKind(target, 'page').every(scope => inScope(document.documentElement, scope))) return null;
  if (showsColumn(key.column)) return null;
  const found = pageChunks().filter(chunk => identifies(chunk) && spellsKey(chunk, key)).flatMap(chunk => {
    const row = recordHolding(chunk);
    if (!row || keepsPlaceOf(key, row, chunk)) return [];
    const hasMoreKeys = moreKeys.every(more => chunksOf(row).some(other => spellsKey(other, more)));
    return hasMoreKeys ? [{ row, match: namesRecord(chunk, row, key, target.hints?.words ?? []) && !moreKeys.length ? 'titled' : 'mentioned' }] : [];
  });
  const titled = found.filter(({ match }) => match === 'titled');
  const best = titled.length ? titled : found;
  return new Set(best.map(({ row }) => row)).size === 1 ? best[0] : null;
}
