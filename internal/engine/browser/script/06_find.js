// Finding the one element that a target means.

/** The name that a target uses: the accessible name, or for an element without a role its own words. @param {Element} el */
const targetName = el => nameOf(el) || (isControl(el) || el.localName === 'iframe' ? '' : chunksOf(el).find(chunk => chunk.owner === el)?.text ?? '');

/** @param {Element} el */
const targetRole = el => (isControl(el) || el.localName === 'iframe' || roleOf(el) === 'listbox' ? roleOf(el) : 'generic');

/** A file field is usually hidden behind a button, and works all the same. @param {Element} el */
const usable = el => visible(el) && !isCarriersOption(el) || el.matches('input[type=file]');

/** Whether an element is an option of a hidden list, for which the page draws its own. @param {Element} el */
const isCarriersOption = el => el.localName === 'option' && closest(el, 'select') !== null && isCarrier(closest(el, 'select'));

/** Elements without a role that say exactly this. A tooltip only repeats another element. @param {string} name */
function saying(name) {
  const owners = pageChunks().filter(chunk => fits(chunk.text, chunk.owner, name)).map(chunk => chunk.owner);
  const isCalledSo = (/** @type {Element} */ el) => targetRole(el) === 'generic' && fits(targetName(el), el, name) && !closest(el, '[role=tooltip]');
  return [...new Set([...owners, ...queryAll('[aria-label], [title], img[alt]'), ...queryAll('svg title').flatMap(title => parentOf(title) ?? [])])].filter(isCalledSo);
}

/** Everything visible that has a described target's role, name and mark. @param {Target} target @returns {Element[]} */
function peersOf({ role, name: given, mark, hints }) {
  const name = squeeze(given), marked = (/** @type {Element} */ el) => (!mark || hasMark(el, mark)) && usable(el);
  // Words inside a longer text count only for a target that was taught so, or "Bob" would be found in "Bob Junior".
  if (mark?.by === 'inline') return queryAll(CSS.escape(hints.tag)).filter(el => marked(el) && targetRole(el) === role && fits(targetName(el), el, name));
  if (role === 'generic' && name && !isAnyName(name)) return saying(name).filter(marked);
  if (role !== 'generic' && role !== 'value') return queryAll(selectorFor(role)).filter(el => roleOf(el) === role && fits(nameOf(el), el, name) && marked(el));
  if (!mark) return [];
  const placed = (/** @type {Element} */ el) => (role === 'value' ? rendered(el) && hasMark(el, mark) : marked(el));
  const outermost = (/** @type {Element[]} */ found) => {
    const all = new Set(found);
    return found.filter(el => !ancestorsOf(el).some(up => all.has(up)));
  };
  const sameTag = queryAll(CSS.escape(hints.tag)).filter(placed);
  if (sameTag.length || !['label', 'id', 'testid', 'column'].includes(mark.by)) return sameTag.length > 1 && mark.by === 'label' ? innermostSaying(sameTag) : outermost(sameTag);
  return outermost(queryAll('body *').filter(el => !NEVER_TEXT.has(el.localName) && placed(el) && chunksOf(el).length === 1));
}

/** A label also precedes each wrapper of its value. Of nested elements, the innermost is the value. @param {Element[]} found */
const innermostSaying = found => found.filter(el => !found.some(other => other !== el && holds(el, other)));

/** @param {Element[]} peers @param {Scope[]} scopes */
function withinScopes(peers, scopes) {
  const grouped = peers.filter(el => scopes.every(scope => scope.kind === 'row' || inScope(el, scope)));
  const rows = scopes.filter(scope => scope.kind === 'row');
  const crowd = rows.length ? crowding(grouped) : null;
  return grouped.filter(el => rows.reduce((from, scope, level) => from && rowWith(from, scope.keys, level ? new Map() : crowd), el));
}

/**
 * Whether two elements open the same menu of links for the record that the page is about, as bars above and below it do.
 * A link with neither an address nor data may act on whatever is around it.
 * @param {Element} a @param {Element} b
 */
function openSameMenu(a, b) {
  const MOST_WRAPPERS = 3;
  const linksOf = (/** @type {Element} */ opener) => {
    const menu = ancestorsOf(opener).slice(0, MOST_WRAPPERS).find(up => up.querySelector('a'));
    return menu && !closest(menu, ROWS) ? [...menu.querySelectorAll(CONTROLS)].filter(control => control !== opener) : [];
  };
  const ours = linksOf(a), theirs = linksOf(b);
  const isPlain = (/** @type {Element} */ link) => link instanceof HTMLAnchorElement && (hrefOf(link) !== '' || Object.keys(link.dataset).length > 0);
  const isOfThisPage = (/** @type {Element} */ link) => `${hrefOf(link)}/`.startsWith(`${location.pathname}/`);
  return (a === b || ours[0] !== theirs[0]) && ours.length === theirs.length && ours.some(isOfThisPage) && !ours.some(visible) && !theirs.some(visible)
    && ours.every((link, at) => isPlain(link) && link.isEqualNode(theirs[at]));
}

/** Whether two elements do the very same thing, like a form's Save at its top and at its bottom. @param {Element} a @param {Element} b */
function interchangeable(a, b) {
  const script = a.getAttribute('onclick');
  // A script that looks at its element can do something else for each.
  const sameScript = script === b.getAttribute('onclick') && !/\b(?:this|event)\b/.test(script ?? '');
  const sameData = JSON.stringify({ ...a.dataset }) === JSON.stringify({ ...b.dataset });
  if (a.localName === 'a') return (hrefOf(a) !== '' || script !== null) && a.href === b.href && sameScript && sameData;
  if (script !== null && a.type === 'button') return b.type === 'button' && sameScript && sameData && a.form === b.form;
  if (a.type !== 'submit' || a.form === null) return openSameMenu(a, b);
  return b.type === 'submit' && a.form === b.form && closest(a, ROWS) === closest(b, ROWS)
    && ['name', 'value', 'formaction', 'formmethod', 'onclick'].every(name => a.getAttribute(name) === b.getAttribute(name));
}

/** @param {Element[]} found */
function distinct(found) {
  if (found.length < 2) return found;
  const shown = found.filter(el => !setAside(el));
  // Only a copy that is put aside with its surroundings gives way. Buttons that merely fade until hovered are all still there.
  if (shown.length && found.every(el => shown.includes(el) || closest(el, ROWS) === null)) found = shown;
  return found.every(el => interchangeable(found[0], el)) ? found.slice(0, 1) : found;
}

/** What a demonstration or an outside agent points at. @param {Target} target @returns {Element[]} */
function pointedAt({ css, role, name: given }) {
  if (css) return queryPiercing(css).filter(el => usable(el) || rendered(el) && !el.matches(CONTROLS) && !el.childElementCount && el.getClientRects().length > 0);
  const name = squeeze(given), textRoles = ['textbox', 'searchbox', 'combobox', 'spinbutton'];
  const ofRole = (/** @type {string} */ wanted) => queryAll(selectorFor(wanted)).filter(el => roleOf(el) === wanted);
  const pools = !role || role === 'generic' || role === 'text' ? [() => queryAll(CONTROLS).filter(isControl), () => saying(name)]
    : [() => ofRole(role), () => (role === 'textbox' ? textRoles.flatMap(ofRole) : role === 'button' ? ofRole('file') : [])];
  // A person who types a name may leave out its capitals, colon or asterisk.
  const plain = (/** @type {string} */ text) => straighten(text).toLowerCase().replace(/[\s:*]+$/, '');
  for (const same of [(/** @type {string} */ text) => text === name, (/** @type {string} */ text) => plain(text) === plain(name)]) {
    for (const pool of pools) {
      const found = pool().filter(el => (!name || same(targetName(el)) || GAP.test(name) && fits(targetName(el), el, name)) && usable(el));
      if (found.length) return found;
    }
  }
  // A field that the page draws itself is often tied to its label by nothing but its place.
  return FIELD_ROLES.has(role) ? ofRole(role).filter(el => textBefore(el).firm && plain(textBefore(el).text) === plain(name) && usable(el)) : [];
}

/** @param {Target} target @returns {Element[]} */
function matchesOf(target) {
  if (!target.hints) return distinct(withinScopes(pointedAt(target), target.within ?? []));
  const scopes = target.within ?? [];
  // A popup that happens to have a button of the same name is not the page.
  const inDialog = scopes.some(scope => scope.kind === 'dialog');
  const found = withinScopes(peersOf(target), scopes).filter(el => inDialog || !closest(parentOf(el), DIALOGS));
  return found.length ? distinct(found) : foundBeforePointer(target);
}

/** How each found element was found, so that a click can check it again at the last moment. @type {WeakMap<Element, {target: Target, mutations: number}>} */
const foundBy = new WeakMap();

/** Whether the document has been parsed and its deferred scripts have run. */
const documentReady = () => document.readyState === 'complete'
  || document.readyState === 'interactive' && performance.getEntriesByType('navigation')[0]?.domContentLoadedEventEnd !== 0;

/** @param {Target} target */
function find(target) {
  if (target.css && !validSelector(target.css)) return { invalid: true };
  if (!documentReady()) return { loading: true };
  const seen = countMutations(), found = matchesOf(target);
  if (found.length !== 1) return { count: found.length };
  foundBy.set(found[0], { target, mutations: seen });
  if (target.hints && found[0] !== foundBeforePointer(target)[0]) noteFound(found[0], target);
  return { count: 1, handle: handleOf(found[0]) };
}

/** @param {string} selector */
function validSelector(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** Which of the values the page shows as a whole text. @param {string[]} values */
function shows(values) {
  const texts = new Set([...pageChunks().map(chunk => chunk.text), ...queryAll('option').map(option => squeeze(option.label))].map(straighten));
  return values.map(value => texts.has(straighten(squeeze(value))));
}

Object.assign(calls, { find, shows });
