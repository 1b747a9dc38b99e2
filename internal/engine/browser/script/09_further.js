// The list in which a missed target's row would be, and the rows of it that the target means.

/** What stands in a pattern where a task's value would. Go puts it there. */
const ANY_VALUE = '\ue000';
const MAX_RANKED_LISTS = 6;

/** @param {string | undefined} text */
const holdsValue = text => Boolean(text?.includes(ANY_VALUE));

/** What the addresses of one list's records have in common: the path's first part, and its depth. @param {string} address */
function addressShape(address) {
  const parts = address.split(/[?#]/)[0].split('/');
  return `${parts.length} ${parts.length > 2 ? parts[1].replace(/\d+/g, '0') : ''}`;
}

/** Those that pass a test, or all if none does. @template T @param {T[]} all @param {(item: T) => boolean} test */
const preferring = (all, test) => (all.some(test) ? all.filter(test) : all);

/** The elements that a target would be for other values. @param {Target} pattern @returns {Element[]} */
function lookAlikesOf(pattern) {
  const { role, name, hints } = pattern, mark = holdsValue(pattern.mark?.value) ? undefined : pattern.mark;
  if (!holdsValue(name) && mark === pattern.mark) return peersOf(pattern);
  const isNamed = (/** @type {Element} */ el) => (holdsValue(name) ? targetName(el) !== '' : fits(targetName(el), el, name ?? ''));
  const isAlike = (/** @type {Element} */ el) => role === 'value' || targetRole(el) === role && isNamed(el);
  const alike = queryAll(CSS.escape(hints?.tag)).filter(el => visible(el) && isAlike(el) && (!mark || hasMark(el, mark)));
  return hints?.href ? alike.filter(el => addressShape(hrefOf(el)) === addressShape(hints.href)) : alike;
}

/** The texts that stand where the key of a target's row does. They show the list if the target itself is out of sight. @param {Target} pattern */
function keyAlikesOf(pattern) {
  const key = rowScopesOf(pattern).flatMap(scope => scope.keys ?? []).find(({ text }) => holdsValue(text));
  const standsThere = (/** @type {Element} */ el) => (key?.column ? inColumn(el, key.column) : kindOf(el) === key?.place?.split('#')[0]);
  return key ? pageChunks().map(chunk => chunk.owner).filter(standsThere) : [];
}

/** The lists that have some elements in several of their rows, those with the most first. @param {Element[]} samples @returns {List[]} */
function listsHolding(samples) {
  const rowsByParent = Map.groupBy(new Set(samples.flatMap(el => [el, ...ancestorsOf(el)])), el => parentOf(el));
  const areAlike = (/** @type {Element[]} */ rows) => rows.length > 1 && !rows[0].matches(CELLS) && rows.every(row => row.localName === rows[0].localName);
  const groups = [...rowsByParent.values()].filter(areAlike).sort((a, b) => b.length - a.length).slice(0, MAX_RANKED_LISTS);
  const lists = groups.map(([row]) => {
    const sample = /** @type {Element} */ (samples.find(el => holds(row, el))), place = placeInTable(sample);
    const isOfTable = place && holds(row, place.row) && !holds(row, place.table.root);
    return isOfTable ? listOfTable(place.table) : listOfChildren(/** @type {Element} */ (parentOf(row)));
  });
  const lone = lists.length || !samples.length ? null : listAround(samples[0]);
  return lone ? [lone] : lists.filter(list => list.rows.length > 0);
}

/** @param {List} list */
const hasUndrawnRows = list => extentOf(list).empty > 0 || Boolean(sequelOf(list, '')?.sure || pageTurner(list, BACKWARD));

/** @typedef {ListPlace & {among: number}} CountedPlace `among` is how many elements of that kind the page had */

/** @param {Element} root */
function toldList(root) {
  const kind = kindOf(root), all = elementsOfKind(kind);
  return { handle: handleOf(root), place: { kind, index: all.indexOf(root), among: all.length } };
}

/**
 * Finds the list whose rows are like the one that a target names.
 * @param {Target} target @param {Target} pattern the target with ANY_VALUE for each value @param {CountedPlace | null} place where the list was on its page before
 */
function listToSearch(target, pattern, place) {
  if (!documentReady()) return {};
  const ofKind = place ? elementsOfKind(place.kind) : [];
  if (place && ofKind.length === place.among && ofKind[place.index]) return toldList(ofKind[place.index]);
  const scopes = (target.within ?? []).filter(scope => scope.kind !== 'row');
  const isFirm = (/** @type {Scope} */ scope) => scope.kind === 'page' || !holdsValue(pattern.within?.[target.within?.indexOf(scope) ?? 0].name);
  const isPlaced = (/** @type {Element} */ el) => scopes.filter(isFirm).every(scope => inScope(el, scope))
    && (scopes.some(scope => scope.kind === 'dialog') || !closest(el, DIALOGS));
  const alike = lookAlikesOf(pattern).filter(isPlaced), samples = alike.length ? alike : keyAlikesOf(pattern).filter(isPlaced);
  const inScopes = preferring(samples, el => scopes.every(scope => inScope(el, scope)));
  const lists = listsHolding(preferring(inScopes, el => headingBefore(el) === target.hints?.section)).filter(list => !place || kindOf(list.root) === place.kind);
  const list = lists.find(hasUndrawnRows) ?? lists[0];
  return list ? { ...toldList(list.root), alike: alike.length > 0 } : {};
}

/** The drawn rows that a target means, each with its place and its neighbours' words. A row counts even if it hides the target. @param {number} handle @param {ReadOptions} options @param {Target} target */
function rowsMeant(handle, options, target) {
  const el = elementOf(handle), list = el && listToRead(el, options);
  if (!list) return [];
  const matches = matchesOf(target), parts = matches.length ? matches : rowsWithKeysOf(target);
  const records = parts.length ? recordsOf(list) : [];
  const wordsAt = (/** @type {number} */ at) => (records[at] ? clip(textOf(records[at].row), 200) : '');
  return records.flatMap(({ row, cells }, at) => {
    const isMeant = [row, ...cells].some(piece => piece && parts.some(part => holds(piece, part)));
    return isMeant ? [{ top: spanIn(row, paneOfList(list)).top, words: wordsAt(at), above: wordsAt(at - 1), below: wordsAt(at + 1) }] : [];
  });
}

Object.assign(calls, { listToSearch, rowsMeant });
