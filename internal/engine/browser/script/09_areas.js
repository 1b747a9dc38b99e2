// Where a drag may end: on an element, or in an area such as a board's column, which is known by its title and never by what lies in it.

const CARDS = `${ROWS}, [draggable=true], [role=option], [role=treeitem]`;
const TITLES = `${HEADINGS}, legend, caption, summary`;

/** Whether an element is where the pointer begins to offer a drag. @param {Element} el */
function invitesDrag(el) {
  const parent = parentOf(el), { cursor } = styleOf(el);
  return el.getAttribute('draggable') === 'true' || ['grab', 'move', 'all-scroll'].includes(cursor) && parent !== null && styleOf(parent).cursor !== cursor;
}

/** An element and its ancestors, short of the page's main part. @param {Element} el @returns {Element[]} */
function lineOf(el) {
  const line = [el, ...ancestorsOf(el)];
  return line.slice(0, Math.max(line.findIndex(up => up.matches(BEYOND_ROWS)), 1));
}

/** The thing that moves when an element is dragged, such as the card around a handle. @param {Element} el @returns {Element} */
function cardOf(el) {
  const isCard = (/** @type {Element} */ up) => up.matches(CARDS) || invitesDrag(up) || hasTwin(up) && !isInline(up) && stableClasses(up).length > 0;
  return lineOf(el).find(up => /[\p{L}\p{N}]/u.test(textOf(up)) && isCard(up)) ?? el;
}

/** Whether two elements play the same part, as two columns' lists do. @param {Element} a @param {Element} b */
function areCounterparts(a, b) {
  const [ours, theirs] = [stableClasses(a), stableClasses(b)];
  const styledAlike = ours.length + theirs.length === 0 || ours.some(name => theirs.includes(name));
  return a.localName === b.localName && roleOf(a) === roleOf(b) && styledAlike && ancestorsOf(a).length === ancestorsOf(b).length;
}

/** The card around an element, if it is one like the dragged card. @param {Element} el @param {Element | null} card */
const fellowOf = (el, card) => card && (lineOf(el).find(up => areCounterparts(up, card) && invitesDrag(up) === invitesDrag(card)) ?? null);

/** Whether an element is a list like the one that the dragged card comes from. @param {Element} el @param {Element | null} card */
function isListFor(el, card) {
  const home = card && parentOf(card);
  return home !== null && areCounterparts(el, home);
}

/** @param {Element} el */
const heightOf = el => el.getBoundingClientRect().height;

/** A title without the count of what lies under it. @param {string} text */
const bareTitle = text => squeeze(withoutCount(text));

/** The area that a title heads, or null if the text is no title. @param {Element} title @param {Element | null} card @returns {Element | null} */
function areaUnder(title, card) {
  if (fellowOf(title, card)) return null;
  const heading = closest(title, TITLES), words = chunksOf(title)[0];
  const headsLikeOthers = heading && childElementsOf(heading.parentNode).filter(other => other.localName === heading.localName).length > 1;
  if (headsLikeOthers) return heading.nextElementSibling?.matches(TITLES) ? null : heading.nextElementSibling;
  const begins = (/** @type {Element} */ up) => chunksOf(up).find(chunk => /\p{L}/u.test(chunk.text) || chunk.owner === words?.owner)?.owner === words?.owner;
  const headed = lineOf(title).slice(1).filter(begins);
  const isRoomy = (/** @type {Element} */ el) => heightOf(el) >= 2.5 * heightOf(title);
  for (const column of headed) {
    const list = listIn(column, card, title);
    if (list) return list;
    if (isRoomy(column) && (isListFor(column, card) || hasTwin(column) && stableClasses(column).length > 0)) return column;
    if (!heading && column.matches(CARDS)) break; // the first entry of a list is not the list's title
  }
  const box = headed.find(up => isRoomy(up) || !heading && hasTwin(up));
  return box && isRoomy(box) ? box : null;
}

/** The list in a column that takes cards like this one. @param {Element} column @param {Element | null} card @param {Element | null} title */
function listIn(column, card, title) {
  const lists = [...column.querySelectorAll('*')].filter(el => isListFor(el, card) && rendered(el) && !holds(el, title));
  return lists.sort((a, b) => heightOf(b) - heightOf(a))[0] ?? null;
}

/** @param {string} name @param {Element | null} card @returns {Element[]} */
function areasCalled(name, card) {
  const fits = (/** @type {string} */ text) => isCalled(text, squeeze(name));
  const labelled = queryAll('[aria-label], [aria-labelledby]').filter(el => !isControl(el) && fits(labelledName(el)) && visible(el) && !fellowOf(el, card));
  const titled = pageChunks().filter(chunk => fits(chunk.text)).map(chunk => areaUnder(chunk.owner, card));
  const areas = [...new Set([...labelled.map(el => listIn(el, card, null) ?? el), ...titled])].filter(area => area !== null);
  const innermost = areas.filter(area => !areas.some(other => other !== area && holds(area, other)));
  // A column outranks a tile elsewhere that only says the same word.
  const lists = innermost.filter(area => isListFor(area, card));
  return lists.length ? lists : innermost;
}

/** The dragged card, if it is in this document. @param {number} handle */
function cardAt(handle) {
  const el = elementOf(handle);
  return el && cardOf(el);
}

/** @param {string} name @param {number} dragged */
function findArea(name, dragged) {
  const found = areasCalled(name, cardAt(dragged));
  return found.length === 1 ? { count: 1, handle: handleOf(found[0]) } : { count: found.length };
}

/** The area that a person means by pointing at it, its title or its column. It is empty if they mean the element itself. @param {number} handle @param {number} dragged */
function areaMeant(handle, dragged) {
  const pointed = elementOf(handle), card = cardAt(dragged);
  if (!pointed || fellowOf(pointed, card) || isControl(pointed) || pointed.matches(CELLS)) return {};
  const isText = chunksOf(pointed)[0]?.owner === pointed && !closest(pointed, TITLES);
  const names = lineOf(pointed).flatMap(up => [labelledName(up), chunksOf(up).find(chunk => /\p{L}/u.test(chunk.text))?.text ?? '']);
  for (const name of new Set([...names, headingBefore(pointed)].map(bareTitle).filter(Boolean))) {
    const [area, ...others] = areasCalled(name, card);
    if (!area || others.length) continue;
    const isTitle = bareTitle(chunksOf(pointed)[0]?.text ?? '') === name && (!isText || isListFor(area, card));
    const isInside = holds(area, pointed) && isListFor(area, card) && !isText;
    if (isTitle || isInside || holds(pointed, area)) return { handle: handleOf(area), name, tag: area.localName };
  }
  return {};
}

Object.assign(calls, { findArea, areaMeant });
