// Where the page shows the task's values. This only reports: the package engine/subject decides what a sighting means.

/** @typedef {{owner: Element, text: string, field: boolean}} ShownText */
/** @typedef {{values: string[], places: string[], filters: boolean, parts: boolean}} SurveyRequest */

const LIST_ITEMS = 'tr, li, [role=row], [role=listitem], [role=option], [role=treeitem], [role=tab]';
const PASSING_LAYERS = '[role=listbox], [role=menu], [role=tooltip], [role=option]';
const SELECTED_STATES = ['aria-selected', 'aria-current', 'aria-pressed', 'aria-checked'];
const TEXT_FIELDS = 'select, textarea, input:not([type=hidden], [type=password], [type=checkbox], [type=radio], [type=file], [type=submit], [type=button], [type=reset], [type=image])';
/** A longer text is prose, and names nothing. */
const LONGEST_SIGHTING = 300;
const MAX_SURVEYED_PLACES = 40;
const MAX_SIGHTINGS_IN_PLACE = 60;

/** A short stand-in for a text, which is too short to give the text back. @param {string} text */
function shortDigest(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 8).toString(36);
}

/** @param {string} text */
const onlyLetters = text => text.normalize('NFKC').toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** Whether a text may show a value, tidied or cut short. @param {string} text @param {string[]} values as onlyLetters has them */
function mayShowValue(text, values) {
  const letters = onlyLetters(text), cut = /…|\.\.\./.test(text);
  return values.some(value => letters.includes(cut ? value.slice(0, 5) : value));
}

/** The element whose whole text this is: a highlight or a link around all of it is only decoration. @param {Element} owner */
function holderOf(owner) {
  let el = owner;
  for (let up = parentOf(el); up && !el.id && isInline(el) && up.childElementCount === 1 && squeeze(up.textContent) === squeeze(el.textContent); up = parentOf(el)) el = up;
  return el;
}

/** Every short text on the page, and what each field holds. @type {() => ShownText[]} */
const shownTexts = remembered(() => [
  ...pageChunks().map(({ owner, text, control }) => ({ owner: holderOf(owner), text, field: control instanceof HTMLElement && control.isContentEditable })),
  ...queryAll(TEXT_FIELDS).filter(visible).map(owner => ({ owner, text: squeeze(valueOf(owner)), field: true })),
].filter(({ text }) => text && text.length <= LONGEST_SIGHTING));

/**
 * Returns the function that gives the kinds of an element and of those around it, up to the first with an id.
 * What differs from row to row, or is made from a value, is left out.
 * @param {string[]} values as onlyLetters has them @returns {(el: Element) => string}
 */
function pathFinder(values) {
  const lasting = (/** @type {string} */ name) => stable(name) && !values.some(value => value.length > 2 && onlyLetters(name).includes(value));
  /** @type {(el: Element) => string} */
  const step = remembered(el => {
    if (el.matches(`${LIST_ITEMS}, ${CELLS}`)) return el.localName;
    const id = el.getAttribute('id') ?? '', className = stableClasses(el).find(lasting);
    if (lasting(id) && !(className && hasTwin(el))) return `${el.localName}#${id}`;
    return className ? `${el.localName}.${className}` : el.localName;
  });
  return remembered(el => {
    const steps = [step(el)];
    for (let up = parentOf(el); up && up !== document.body && steps.length < 4 && !steps[steps.length - 1].includes('#'); up = parentOf(up)) steps.push(step(up));
    return shortDigest(steps.join('<'));
  });
}

/** The digest of what labels an element. @param {Element} el */
function labelDigest(el) {
  const label = el.matches(TEXT_FIELDS) ? el.getAttribute('name') || nameOf(el) : columnOf(el) || (textBefore(el).firm ? textBefore(el).text : '');
  return label ? shortDigest(label.replace(/\d+/g, '0')) : '';
}

/** The row that a text belongs to: a marked one, or else the largest part that has no other text of the same place. @param {Element} owner @param {Map<Element, number>} crowd @param {boolean} alone */
function itemAround(owner, crowd, alone) {
  const marked = closest(owner, LIST_ITEMS);
  if (marked || alone) return marked ?? owner;
  return [owner, ...ancestorsOf(owner)].findLast(up => (crowd.get(up) ?? 1) === 1) ?? owner;
}

/** Whether an item is built as one of a list, although it may be the only one. A row of a label and its value is not. @param {Element} item @param {Element} owner */
const isListRow = (item, owner) => item.matches(LIST_ITEMS) && (columnOf(owner) !== '' || !textBefore(owner).firm && !item.matches('tr'));

/** @param {Element} el @param {string} state */
const hasState = (el, state) => !['false', '', null].includes(el.getAttribute(state));

/** What sets a row apart as the selected one: its ARIA states, and the classes that no other row has. @param {Element} item @param {Element} owner @param {Map<string, number>} classCounts */
function selectionMarks(item, owner, classCounts) {
  const parts = [owner, ...ancestorsOf(owner).filter(up => holds(item, up)), ...item.querySelectorAll(':scope > a, :scope > button')];
  return {
    states: SELECTED_STATES.filter(state => parts.some(part => hasState(part, state))),
    classes: [...classesIn(item)].filter(name => classCounts.get(name) === 1).map(shortDigest),
  };
}

/** @type {(item: Element) => Set<string>} */
const classesIn = remembered(item => new Set([item, ...childElementsOf(item)].flatMap(el => [...el.classList])));

/** Whether a text is a heading, or is drawn as large as one. @param {Element} el */
const looksLikeTitle = el => closest(el, `${HEADINGS}, legend, caption`) !== null
  || parseFloat(styleOf(el).fontSize) > 1.15 * parseFloat(styleOf(document.body ?? el).fontSize);

/** Whether an element lies in what comes and goes by itself: suggestions, a menu, a tooltip or a toast. @param {Element} el */
function isPassing(el) {
  const message = closest(el, '[role=status], [role=alert], [aria-live]');
  return closest(el, PASSING_LAYERS) !== null || message !== null && layerOf(message) !== null && !closest(message, DIALOGS);
}

/** Describes the texts of one place. @param {string} at @param {ShownText[]} texts @param {string[]} values @param {Element | null} target */
function sightingsIn(at, texts, values, target) {
  const owners = [...new Set(texts.map(({ owner }) => owner))], crowd = crowding(owners);
  const items = new Map(owners.map(owner => [owner, itemAround(owner, crowd, owners.length === 1)]));
  const rows = new Set(items.values());
  /** @type {Map<string, number>} */
  const classCounts = new Map();
  for (const row of rows.size > 1 ? rows : []) for (const name of classesIn(row)) classCounts.set(name, (classCounts.get(name) ?? 0) + 1);
  const around = target ? [target, ...ancestorsOf(target)] : [];
  const described = texts.map(shown => {
    const item = items.get(shown.owner) ?? shown.owner;
    return { ...shown, item, marks: selectionMarks(item, shown.owner, classCounts) };
  });
  const telling = described.filter(({ text, marks }) => marks.states.length > 0 || mayShowValue(text, values)).slice(0, MAX_SIGHTINGS_IN_PLACE);
  const others = described.filter(shown => !telling.includes(shown)).slice(0, MAX_SIGHTINGS_IN_PLACE);
  return [...telling, ...others].map(({ owner, text, field, item, marks }) => ({
    at, text, field, ...marks, rows: rows.size, row: clip(textOf(item), 1000) || text, listed: isListRow(item, owner),
    title: !field && looksLikeTitle(owner), passing: isPassing(owner),
    nearness: around.filter(up => holds(up, owner)).length,
    inTarget: target !== null && holds(target, owner), besideTarget: around.includes(item), amongTarget: around.some(up => rows.has(up)),
  }));
}

/** The headings and dialogs that the page shows, and the element that has the focus. @param {(el: Element) => string} pathOf */
function pageParts(pathOf) {
  const parts = queryAll(`${HEADINGS}, ${DIALOGS}`).filter(visible).slice(0, 50).map(pathOf);
  const active = focused();
  if (active && (active.matches(TEXT_FIELDS) || closest(active, DIALOGS))) parts.push(shortDigest(`focus ${active.localName}`));
  return [...new Set(parts)];
}

/**
 * Reports every text in the places that may show one of the values, and in those that are asked for.
 * @param {SurveyRequest} request @param {number} handle that of the step's target, or 0
 */
function survey(request, handle) {
  if (!documentReady()) return {};
  const target = elementOf(handle), values = request.values.map(onlyLetters).filter(Boolean);
  const pathOf = pathFinder(values);
  const placeOfText = (/** @type {Element} */ el) => `${pathOf(el)}.${labelDigest(el)}`;
  const texts = values.length ? shownTexts() : [];
  const showing = new Set(texts.filter(({ text }) => mayShowValue(text, values)).map(({ owner }) => placeOfText(owner)));
  const places = new Set([...request.places, ...[...showing].slice(0, MAX_SURVEYED_PLACES)]);
  const paths = new Set([...places].map(place => place.split('.')[0]));
  const byPlace = Map.groupBy(texts.filter(({ owner }) => paths.has(pathOf(owner))), ({ owner }) => placeOfText(owner));
  return {
    ready: true,
    sightings: [...places].flatMap(place => sightingsIn(place, byPlace.get(place) ?? [], values, target)),
    targetAt: target ? placeOfText(target) : '',
    controls: request.filters ? filterControls(target) : [],
    parts: request.parts ? pageParts(pathOf) : [],
  };
}

Object.assign(calls, { survey });
