// Describing an element that was pointed at, so that it can be found again by what it means.

/** The elements that showed a value before it was typed, each with the length of its list then. @type {WeakMap<Element, number> | null} */
let beforeTyping = null;

/** @param {Element} el */
const listLength = el => childElementsOf((closest(el, ROWS) ?? el).parentNode).filter(visible).length;

/** Notes what already shows the values that are about to be typed. @param {string[]} values */
function noteBeforeTyping(values) {
  beforeTyping ??= new WeakMap();
  const owners = pageChunks().filter(chunk => values.some(value => mentions(chunk.text, value))).map(chunk => chunk.control ?? chunk.owner);
  for (const el of [...owners, ...queryAll(CONTROLS).filter(el => values.some(value => mentions(nameOf(el), value)) && visible(el))]) {
    beforeTyping.set(el, listLength(el));
  }
}

/** Whether an element is an option, or the typing brought it forward. @param {Element} el */
function wasOffered(el) {
  if (OPTION_ROLES.has(roleOf(el)) || el.matches('[type=radio], [type=checkbox], [role=radio]') || !beforeTyping?.has(el)) return true;
  return closest(el, ROWS) !== null && beforeTyping.get(el) !== listLength(el);
}

/** The floating layer that an element lies in, such as a dialog or a banner, or null. @param {Element} el */
const layerOf = el => closest(el, DIALOGS) ?? [el, ...ancestorsOf(el)].findLast(up => styleOf(up).position === 'fixed') ?? null;

/** What the dialog or banner around an element says. @param {Element} el */
const wordsAround = el => (layerOf(el) ? chunksOf(layerOf(el)).filter(chunk => !chunk.control).map(chunk => chunk.text).join(' ') : '');

/** What a dialog that only asks a question says. A dialog with fields is a form, whose text depends on its record. @param {Element} el */
function questionAround(el) {
  const dialog = layerOf(el);
  if (!dialog || [...dialog.querySelectorAll('input:not([type=checkbox]), textarea, select')].some(visible)) return '';
  const text = wordsAround(el);
  return text.length <= 300 && (dialog.matches(DIALOGS) || /[?？]/.test(text)) ? text : '';
}

/**
 * @param {number} handle @param {string} action
 * @param {{values: string[], wording: string}} task the values that may identify the element, and the task without them
 */
function describe(handle, action, task) {
  const pointed = elementOf(handle);
  if (!pointed) return { gone: true };
  lastFound = null;
  const given = task.values.map(squeeze);
  task.values = given.map(spellingOnPage);
  const meant = action === 'read' ? outermostInCell(pointed) : intended(pointed, action, task.values);
  const cell = action === 'read' ? null : cellUsed(meant, task), el = cell ?? (action === 'read' ? meant : withOwnWords(meant, task.values));
  const readsText = action === 'read' && !(FIELD_ROLES.has(roleOf(el)) && nameOf(el));
  const base = { role: readsText ? 'value' : targetRole(el), name: readsText ? '' : targetName(el), hints: hintsOf(el) };
  const proven = provenDescription(el, base, readsText || cell ? '' : lastingName(el, task), task);
  const unique = apartFromRecord(withoutCounts(proven, task), task);
  const isPicked = task.values.some(value => mentions(signatureOf(unique ?? {}), value));
  const target = unique ?? { ...base, within: groupsOf(el) };
  if (unique) {
    foundBy.set(el, { target: structuredClone(unique), mutations: countMutations() });
    noteFound(el, unique);
  }
  target.hints.others = similarNames(el);
  const heading = pageHeadings().find(text => task.values.some(value => mentions(text, value)) && !(readsText && text.includes(textOf(el))));
  if (heading) target.within.push({ kind: 'page', name: heading });
  // A value takes the place of the page's spelling of it, so that it can become a slot.
  given.forEach((value, i) => value === task.values[i] || changeTexts(target, text => text.replaceAll(task.values[i], () => value)));
  const floating = layerOf(el) ? clip(textOf(layerOf(el)), 300) : '';
  return { handle: handleOf(el), target, unique: unique !== null, offered: wasOffered(el), floating, record: isPicked ? wordsOfRecord(el, task) : [] };
}

/** A row or a cell is found by the words of a part of it, so that part stands for it. @param {Element} el @param {string[]} values */
function withOwnWords(el, values) {
  if (targetRole(el) !== 'generic' || !targetName(el) || saying(targetName(el)).includes(el)) return el;
  const holdsValue = (/** @type {Chunk} */ { text }) => values.some(value => mentions(text, value));
  const chunks = chunksOf(el), plain = chunks.filter(chunk => !chunk.control);
  // A press on a row is not a press on one of its links, unless it has nothing else.
  const chunk = plain.find(holdsValue) ?? plain[0] ?? chunks.find(holdsValue) ?? (chunks.length === 1 ? chunks[0] : null);
  return chunk ? chunk.control ?? chunk.owner : el;
}

/** A column finds the outermost of a cell's like wrappers, so that is the one to describe. @param {Element} el */
function outermostInCell(el) {
  const cell = placeInTable(el)?.cell;
  const wrapsOnlyIt = (/** @type {Element} */ up) => up.localName === el.localName && holds(cell, up) && textOf(up) === textOf(el);
  return (cell && textOf(el) && ancestorsOf(el).findLast(wrapsOnlyIt)) || el;
}

/** A value as the page spells it, if that has other quotes or hyphens. @param {string} value */
function spellingOnPage(value) {
  if (!/['"-]/.test(straighten(value)) || pageChunks().some(({ text }) => mentions(text, value))) return value;
  const shown = pageChunks().find(({ text }) => mentions(straighten(text), straighten(value)))?.text;
  const from = shown ? straighten(shown).indexOf(straighten(value)) : 0;
  return shown?.slice(from, from + value.length) ?? value;
}

/**
 * Takes the counts out of the names of a target's groups and sections. A number stays if the task names it, or if the target needs it.
 * @param {Target | null} target @param {{values: string[], wording: string}} task
 */
function withoutCounts(target, task) {
  const isAsked = (/** @type {string} */ name) => name.match(/\d+/g).some(number => [task.wording, ...task.values].some(text => mentions(text, number)));
  const isCounted = (/** @type {Scope} */ scope) => scope.name && withoutCount(scope.name) && withoutCount(scope.name) !== scope.name && !isAsked(scope.name);
  if (!target?.within.some(isCounted)) return target;
  const plain = { ...target, within: target.within.map(scope => (isCounted(scope) ? { ...scope, name: withoutCount(scope.name) } : scope)) };
  return matchesOf(plain).length === 1 ? plain : target;
}

/**
 * The plainest description that finds this element and no other, and that holds for most other values. It is null if none finds it.
 * @param {Element} el @param {Target} base @param {string} name the one to try before its exact name @param {Task} task @returns {Target | null}
 */
function provenDescription(el, base, name, task) {
  const trials = trialsFor(el, task);
  let best = null, mostPassed = -1;
  for (const widened of [true, false]) {
    for (const target of descriptions(el, widened ? { ...base, name } : base, { ...task, gaps: widened })) {
      const { tried, passed } = prove(target, el, trials);
      if (passed === tried && (tried > 0 || !best)) return target;
      if (passed > mostPassed) [best, mostPassed] = [target, passed];
    }
  }
  return best && mostPassed === 0 ? { ...best, tied: true } : best;
}

/** The descriptions that find this element and no other, the plainest first. @param {Element} el @param {Target} base @param {Task & {gaps: boolean}} task */
function* descriptions(el, base, task) {
  // A time beside an element, such as a neighbour's "5 minutes ago", is no label of it.
  const marks = marksOf(el, base.role).filter(mark => mark.by !== 'label' || textBefore(el).firm || !VOLATILE.test(mark.value));
  const valued = (/** @type {string} */ text) => task.values.some(value => mentions(text, value));
  // A text that holds a slot's value comes first, or the value would have no effect on what is found.
  // Under a header, the cell before is only a neighbour, and the row takes the value.
  const byValue = marks.filter(mark => (mark.by === 'column' || mark.by === 'shape' || mark.by === 'label' && !columnOf(el)) && valued(mark.value));
  const inValuesRow = namesInOtherRows(el, task) !== null;
  // A mark that is nothing but a gap would fit any element.
  const first = inValuesRow ? marks.map(mark => withoutRecord(mark, task)).filter(mark => !GAP.test(mark.value) || /\p{L}/u.test(mark.value)) : marks;
  const last = marks.filter(mark => !first.some(other => other.value === mark.value));
  // What a control does is never told by its place alone.
  const bearer = inValuesRow && ['value', 'generic', 'textbox', 'spinbutton'].includes(base.role) ? task.values.map(value => bearerOf(el, value)).find(Boolean) : null;
  const places = bearer && !columnOf(el) && !actsByItself(el) ? placesIn(el, bearer.owner) : [];
  const named = base.name && !isAnyName(base.name);
  let hasTwinRows = false;
  for (const mark of named ? [undefined, ...first, ...last] : [...byValue, ...first, ...places, ...last]) {
    if (hasTwinRows && mark?.by !== 'column') continue;
    // A copy that does the same is no sign that each has a row.
    const peers = peersOf({ ...base, mark }).filter(peer => peer === el || closest(el, ROWS) || !interchangeable(el, peer));
    if (!peers.includes(el)) continue;
    const target = placedAmong(peers, el, { ...base, mark }, task);
    if (target) yield target;
    // Twin rows differ at most by an id, and an id would pick the taught row whatever the task's value.
    const row = closest(el, ROWS);
    hasTwinRows ||= Boolean(!target && named && row && peers.some(peer => closest(peer, ROWS) !== row && closest(peer, ROWS)?.parentNode === row.parentNode));
  }
}

/** A target with the rows and the section that tell an element from its peers, or null. @param {Element[]} peers @param {Element} el @param {Target} base @param {Task & {gaps: boolean}} task */
function placedAmong(peers, el, base, task) {
  const sections = sectionsOf(el), { mark } = base;
  const valued = sections.filter(({ name }) => task.values.some(value => mentions(name, value)));
  // A value in a mark from the page's source becomes no slot, so the row must still take it.
  const shownMark = mark && SHOWN_MARKS.includes(mark.by) ? mark.value : '';
  for (const spare of [0, 1, 2, 4]) {
    const rows = describeRows(el, peers, task, spare, shownMark);
    const used = [base.name, shownMark, ...rows.flatMap(row => row.keys.map(key => key.text))].join(' ');
    const asked = headingIsAsked(el, peers, task.values.filter(value => !mentions(used, value)), task.wording) ? sections.slice(0, 1) : [];
    for (const section of [...asked, null, ...valued, ...sections]) {
      const target = { ...base, within: [...rows, ...groupsOf(el), ...(section ? [section] : [])] };
      const found = matchesOf(target);
      if (found.length === 1 && (found[0] === el || interchangeable(el, found[0]))) return target;
    }
    if (!rows.length && spare > 0) break;
  }
  return null;
}

/**
 * Whether the task picks an element by the subheading over it, which then counts even while no other entry is there to confuse it with.
 * @param {Element} el @param {Element[]} peers @param {string[]} values those that nothing else in the description uses @param {string} wording
 */
function headingIsAsked(el, peers, values, wording) {
  const heading = headingOver(el), text = headingBefore(el);
  if (!text || heading.localName === 'h1' || closest(el, DIALOGS)) return false;
  if (values.some(value => value === text || heading.localName !== 'h2' && mentions(text, value))) return true;
  // Fields say for themselves what a form is about. A bare "Reset" has only its heading.
  const bare = roleOf(el) === 'button' && ![...el.form?.elements ?? heading.parentNode.querySelectorAll(EDITABLE)].some(field => FIELD_ROLES.has(roleOf(field)));
  return mentions(wording.toLowerCase(), text.toLowerCase()) && (bare || peers.some(peer => headingOver(peer) !== heading));
}

Object.assign(calls, { describe, noteBeforeTyping });
