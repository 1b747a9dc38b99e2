// A target that is out of sight behind its row's menu or in a folded section, and the control that would show it.

/** What says of itself that it shows more of the page. A control that opens a dialog or a list to choose from does something else. */
const OPENERS = 'details:not([open]) > summary, [aria-haspopup=menu i], [aria-haspopup=true], [aria-expanded=false], [popovertarget]';
const NO_OPENERS = '[aria-expanded=true], [aria-haspopup=dialog i], [aria-haspopup=listbox i], [role=combobox], [role=tab], input, select';
const THREE_DOTS = /^(?:[⋯⋮…︙]|[.·•]{3}|more_(?:vert|horiz))$/;
const THREE_DOTS_ICON = /ellipsis|dots|kebab|more/i;
const PRESSED_ROLES = ['button', 'link', 'menuitem'];

/** The control whose menu an item came from, where the page draws that menu outside the row. @type {WeakMap<Element, Element>} */
const openedBy = new WeakMap();

/** @param {Target} target */
const rowScopesOf = target => scopesOfKind(target, 'row');

/** Whether an element lies in the row that a target names, and in the rows around that. @param {Element} el @param {Element} row @param {Scope[]} scopes */
const liesInNamedRow = (el, row, scopes) => rowWith(el, scopes[0].keys ?? [], new Map()) === row && withinScopes([el], scopes).length > 0;

/** The rows that have a target's keys, whether or not they show the target. @param {Target} target @returns {Element[]} */
function rowsWithKeysOf(target) {
  const scopes = rowScopesOf(target), text = squeeze(scopes[0]?.keys?.[0]?.text);
  if (!text) return [];
  const mayBeRow = (/** @type {Element} */ el) => el.matches(ROWS) || !el.matches(CELLS) && (hasTwin(el) || looksLikeCard(el));
  const keyed = pageChunks().filter(chunk => fits(chunk.text, chunk.owner, text));
  const rows = new Set(keyed.flatMap(chunk => [chunk.owner, ...ancestorsOf(chunk.owner)].filter(mayBeRow).slice(0, 4)));
  // Keys are placed as seen from an element of the row, so some element must stand in for the target.
  const standIns = (/** @type {Element} */ row) => [...row.querySelectorAll(CONTROLS), ...childElementsOf(row).slice(-1)].slice(-30);
  return innermostSaying([...rows].filter(row => standIns(row).some(el => liesInNamedRow(el, row, scopes))));
}

/** @param {Element} el */
function isOpener(el) {
  if (!visible(el) || isDisabled(el) || el.matches(NO_OPENERS) || addressOf(el)) return false;
  const showsDots = () => THREE_DOTS.test(textOf(el)) || textOf(el) === '' && THREE_DOTS_ICON.test(iconOf(el));
  return el.matches(OPENERS) || roleOf(el) === 'button' && !postsForm(el) && showsDots();
}

/** The parts of the page that a control names as those which it shows. @param {Element} opener */
function partsShownBy(opener) {
  const ids = ['aria-controls', 'aria-owns', 'popovertarget'].flatMap(name => opener.getAttribute(name)?.split(/\s+/) ?? []);
  return ids.filter(Boolean).flatMap(id => queryAll(`#${CSS.escape(id)}`));
}

/** The control that shows a hidden element: one that says so, or the one just before what hides it. @param {Element} hidden @returns {Element | undefined} */
function openerOver(hidden) {
  const openers = queryAll(OPENERS).filter(isOpener);
  const fold = [hidden, ...ancestorsOf(hidden)].findLast(up => !visible(up) && !holdsAnyVisible(up)) ?? hidden;
  const standsBefore = (/** @type {Element} */ opener) => opener.matches('summary')
    ? holds(parentOf(opener) ?? opener, hidden)
    : fold.previousElementSibling !== null && holds(fold.previousElementSibling, opener) && !partsShownBy(opener).length;
  return openers.find(opener => partsShownBy(opener).some(part => holds(part, hidden))) ?? openers.findLast(standsBefore);
}

/** @param {Element} el */
const holdsAnyVisible = el => chunksOf(el).some(chunk => visible(chunk.owner));

/** The elements out of sight that would be a target if they were shown. @param {Target} target */
function hiddenPeersOf({ role, name, mark, hints }) {
  const isNamed = (/** @type {Element} */ el) => [nameOf(el), squeeze(el.textContent)].some(text => fitsText(text, squeeze(name)));
  const isAlike = (/** @type {Element} */ el) => (role === 'value' || targetRole(el) === role && isNamed(el)) && MARKS.field(el) === (hints?.field ?? '');
  return queryAll(CSS.escape(hints?.tag)).filter(el => !visible(el) && isAlike(el) && (!mark || hasMark(el, mark)) && !closest(el, DIALOGS));
}

/** Whether a control belongs to one of several records, so that what it shows is about that record. @param {Element} opener */
function opensRecord(opener) {
  const hasNamesake = queryAll(OPENERS).some(other => other !== opener && visible(other) && nameOf(other) === nameOf(opener));
  const row = closest(opener, ROWS) ?? ancestorsOf(opener).find(isTile);
  return hasNamesake || Boolean(row && chunksAround(row, opener).some(identifies));
}

/** The control that unfolds the section of a target that lies in no row. @param {Target} target @returns {Element | undefined} */
function sectionOpener(target) {
  const hidden = hiddenPeersOf(target);
  if (hidden.length) return hidden.length === 1 ? openerOver(hidden[0]) : undefined;
  // A section may be drawn only once it is open. Its heading is then all that there is to go by.
  const section = squeeze(target.hints?.section);
  const named = queryAll(OPENERS).filter(el => section && isOpener(el) && isCalled(nameOf(el), section));
  return named.length === 1 ? named[0] : undefined;
}

/** The control that unfolds a whole list which has a target's row. While other rows are in sight, a fold holds another list, such as an archive. @param {Target} target @returns {Element | undefined} */
function listOpener(target) {
  const key = squeeze(rowScopesOf(target)[0].keys?.[0]?.text);
  const hidden = peersOf(target).length ? [] : hiddenPeersOf(target);
  const openers = new Set(hidden.filter(el => squeeze(closest(el, ROWS)?.textContent).includes(key)).map(openerOver));
  return openers.size === 1 ? [...openers][0] : undefined;
}

/**
 * Says what may hide a target: its one row, if it has one, and the controls there that show more. Without a row in sight, it is the control of its section.
 * @param {Target} target
 */
function foldsOver(target) {
  const scopes = rowScopesOf(target);
  const told = (/** @type {Element} */ el) => ({ handle: handleOf(el), name: targetName(el), menu: !el.matches('summary, [aria-expanded]:not([aria-haspopup])') });
  if ((target.within ?? []).some(scope => scope.kind === 'page' && !inScope(document.documentElement, scope))) return {};
  const mayHoldIt = (/** @type {Element} */ opener) => !opensRecord(opener) && !target.hints?.folded?.includes(nameChecksum(opener));
  const ofSection = (/** @type {Element | undefined} */ opener) => ({ openers: opener && mayHoldIt(opener) ? [told(opener)] : [] });
  if (!scopes.length) return ofSection(sectionOpener(target));
  const inGroups = (/** @type {Element} */ row) => withinScopes([row.lastElementChild ?? row], (target.within ?? []).filter(scope => scope.kind !== 'row')).length > 0;
  const rows = rowsWithKeysOf(target).filter(inGroups);
  if (rows.length !== 1) return ofSection(rows.length ? undefined : listOpener(target));
  const openers = [...rows[0].querySelectorAll(`${OPENERS}, ${CONTROLS}`)].filter(el => isOpener(el) && liesInNamedRow(el, rows[0], scopes));
  return { row: handleOf(rows[0]), openers: openers.filter(el => !openers.some(inner => inner !== el && holds(el, inner))).map(told) };
}

/** What has the name of a target that is pressed. Many menus give their items no role. @param {Target} target @returns {Element[]} */
function itemsNamed({ role, name }) {
  if (!name || isAnyName(name) || !PRESSED_ROLES.includes(role ?? '')) return [];
  const controls = queryAll(CONTROLS).filter(el => PRESSED_ROLES.includes(roleOf(el)) && fits(nameOf(el), el, squeeze(name)));
  const plain = saying(squeeze(name)).filter(el => !ancestorsOf(el).some(isControl) && styleOf(el).cursor === 'pointer');
  return [...controls, ...plain].filter(visible);
}

/** The items that were in sight before an opener was pressed, and so are not its own. @type {WeakSet<Element>} */
let itemsBefore = new WeakSet();

/** @param {Target} target */
function noteItems(target) {
  itemsBefore = new WeakSet(itemsNamed(target));
  return {};
}

/** The one item of a target's name that a row's opener has shown since noteItems, as a handle, or 0. @param {number} openerHandle @param {number} rowHandle @param {Target} target */
function openedItem(openerHandle, rowHandle, target) {
  const opener = elementOf(openerHandle), row = elementOf(rowHandle);
  if (!opener || !row || !liesInNamedRow(opener, row, rowScopesOf(target))) return 0;
  const parts = partsShownBy(opener);
  const floats = (/** @type {Element} */ el) => ancestorsOf(el).some(up => !holds(up, row) && /absolute|fixed/.test(styleOf(up).position));
  const isOwn = (/** @type {Element} */ el) => {
    if (parts.length) return parts.some(part => holds(part, el));
    return holds(row, el) || !holds(parentOf(row) ?? row, el) && floats(el) && closest(el, DIALOGS) === closest(row, DIALOGS);
  };
  const items = innermostSaying(itemsNamed(target).filter(el => !itemsBefore.has(el)));
  if (items.length !== 1 || !isOwn(items[0])) return 0;
  openedBy.set(items[0], opener);
  return handleOf(items[0]);
}

Object.assign(calls, { foldsOver, noteItems, openedItem });
