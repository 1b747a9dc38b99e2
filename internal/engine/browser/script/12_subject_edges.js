// A target at the first or last row of a list that goes on, and the same list on a page that is loaded aside.

/** How to find a list again on another load of its page. @typedef {{kind: string, index: number}} ListPlace */

/** What tells a row from the others at a glance. @param {Element} row */
const rowLead = row => clip(chunksOf(row).filter(identifies).slice(0, 2).map(({ text }) => text).join(' ') || textOf(row), 80);

/** @param {string} kind as kindOf has it */
const elementsOfKind = kind => queryAll(CSS.escape(kind.split('.')[0])).filter(el => kindOf(el) === kind && rendered(el));

/** @param {ListPlace} place @returns {List | null} */
function listAtPlace({ kind, index }) {
  const root = elementsOfKind(kind)[index];
  if (!root) return null;
  const table = tableIn(root, false);
  return table ? listOfTable(table) : listOfChildren(root);
}

/** The texts of the column in which a row shows a value, one for each row. @param {List} list @param {Element} row @param {string[]} values */
function keyColumnOf(list, row, values) {
  const at = chunksOf(row).findIndex(({ text }) => values.some(value => mentions(straighten(text), straighten(squeeze(value)))));
  return list.rows.map(other => chunksOf(other)[Math.max(at, 0)]?.text ?? '');
}

/** @param {string[]} texts */
function isSorted(texts) {
  const collators = [new Intl.Collator(undefined, { numeric: true }).compare, (/** @type {string} */ a, /** @type {string} */ b) => (a < b ? -1 : Number(a > b))];
  return collators.some(compare => [1, -1].some(direction => texts.every((text, i) => i === 0 || direction * compare(texts[i - 1], text) <= 0)));
}

/**
 * Says on which sides the list goes on beside an element's row. Where only scrolling brings more rows, it scrolls to that row.
 * @param {number} handle @param {string[]} values those that the element was found by
 */
function listEdges(handle, values) {
  const el = elementOf(handle), list = el && listAround(el);
  const row = list?.rows.find(candidate => holds(candidate, el));
  if (!el || !list || !row) return {};
  const isLast = row === list.rows.findLast(other => !other.matches('tfoot > *'));
  const sequel = isLast ? listGoesOn(el) : null, previous = row === list.rows[0] ? previousPageOf(el) : null;
  const scrolled = Boolean(sequel?.sure && !sequel.control);
  if (scrolled) row.scrollIntoView({ block: 'center', behavior: 'instant' });
  const sides = [{ onward: true, control: sequel?.sure ? sequel.control : null }, { onward: false, control: previous }]
    .flatMap(({ onward, control }) => (control ? [{ onward, address: addressOf(control)?.href ?? '' }] : []));
  if (!sides.length) return { scrolled };
  const kind = kindOf(list.root);
  return {
    scrolled, sides, address: location.href, place: { kind, index: elementsOfKind(kind).indexOf(list.root) },
    rows: list.rows.map(rowLead), sorted: isSorted(keyColumnOf(list, row, values)),
  };
}

/** A list's rows, and how many of them a target fits. @param {ListPlace} place @param {Target} target */
function listPage(place, target) {
  const list = documentReady() ? listAtPlace(place) : null;
  if (!list) return {};
  const peers = peersOf(target); // there are none if each row keeps its own in a menu
  const matches = peers.length ? withinScopes(peers, rowScopesOf(target)) : rowsWithKeysOf(target);
  return { rows: list.rows.map(rowLead), matches: list.rows.filter(row => matches.some(el => holds(row, el))).length };
}

/** Presses the control that turns a list's page. It is for a page aside, from which no write can leave. @param {ListPlace} place @param {boolean} onward */
function turnListPage(place, onward) {
  const list = listAtPlace(place);
  const control = list && (onward ? sequelOf(list, '')?.control : pageTurner(list, BACKWARD));
  if (!(control instanceof HTMLElement) || postsForm(control)) return false;
  control.click();
  return true;
}

Object.assign(calls, { listEdges, listPage, turnListPage });
