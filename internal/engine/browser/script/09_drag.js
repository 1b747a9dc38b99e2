// Taking hold of a card, aiming it at its destination, and seeing what has become of it.

/** @typedef {{dragged: number, area: boolean, across: number}} Course the dragged element, whether the destination is an area, and where across its width the card is held */

/** What the browser's own drag has come to in this document. @type {{start: Event | null, dropped: boolean}} */
let nativeDrag = { start: null, dropped: false };

/** @param {Event} event */
function noteDrag(event) {
  if (!event.isTrusted) return;
  if (event.type === 'dragstart') nativeDrag.start = event;
  else nativeDrag.dropped = true;
}

function watchDrag() {
  nativeDrag = { start: null, dropped: false };
  for (const type of ['dragstart', 'drop']) addEventListener(type, noteDrag, true);
}

/** Where to take hold of a card: at the element, or at the card's one handle if it has that. @param {number} handle */
function grip(handle) {
  const el = elementOf(handle);
  if (!el) return {};
  watchDrag();
  const card = cardOf(el), box = card.getBoundingClientRect();
  const grips = lineOf(el).some(invitesDrag) ? [] : [...card.querySelectorAll('*')].filter(inner => invitesDrag(inner) && visible(inner));
  const held = grips.length === 1 ? grips[0] : el, heldBox = held.getBoundingClientRect();
  const said = [...chunksOf(el), ...chunksOf(card)].find(chunk => /[\p{L}\p{N}]/u.test(chunk.text));
  return {
    handle: handleOf(held), words: said?.text ?? '', across: (heldBox.left + heldBox.width / 2 - box.left) / box.width || 0.5,
    draggable: closest(held, '[draggable=true]') !== null,
  };
}

/** Whether the browser has begun a drag of its own, after a frame. */
async function dragsNatively() {
  await nextFrame();
  return nativeDrag.start !== null && !nativeDrag.start.defaultPrevented;
}

/** Waits until a dropped card has glided to its place. Many lists only then take the drop. */
async function cameToRest() {
  const longest = 1500, began = performance.now();
  const glides = (/** @type {Animation} */ one) => one.playState === 'running' && Number(one.effect?.getComputedTiming().endTime) < longest;
  do await nextFrame(); while (document.getAnimations().some(glides) && performance.now() - began < longest);
}

/** What lies in a list, without what only floats over it. @param {Element} list */
const entriesOf = list => childElementsOf(list).filter(el => hasBox(el) && !['fixed', 'absolute'].includes(styleOf(el).position));

/** The point at the end of an area: in its free space, or else on the far side of its last entry. @param {Element} area @param {number} across */
function endOf(area, across) {
  const room = 16, furthest = 60;
  const box = area.getBoundingClientRect(), last = entriesOf(area).at(-1)?.getBoundingClientRect();
  const from = last?.bottom ?? box.top, free = box.bottom - from;
  if (!last || free >= room) return { x: box.left + box.width * across, y: from + Math.min(free / 2, furthest) };
  return { x: last.left + last.width * (last.width < box.width / 2 ? 0.75 : across), y: last.top + last.height * 0.75 };
}

/** The point on a card at which another takes its place: a little past its middle. @param {Element} fellow @param {Element} card @param {number} across */
function pastMiddleOf(fellow, card, across) {
  const box = fellow.getBoundingClientRect(), inOneList = parentOf(fellow) === parentOf(card);
  const past = inOneList && card.compareDocumentPosition(fellow) & Node.DOCUMENT_POSITION_FOLLOWING ? 0.62 : 0.38;
  const neighbour = (fellow.nextElementSibling ?? fellow.previousElementSibling)?.getBoundingClientRect();
  const liesAcross = neighbour !== undefined && neighbour.width > 0 && Math.abs(neighbour.left - box.left) >= box.width / 2;
  return { x: box.left + box.width * (liesAcross ? past : across), y: box.top + box.height * past };
}

/** @param {Element} el @param {Course} course */
function dropPointOf(el, course) {
  // Some lists go by the pointer and others by the card, so both must lie over the destination.
  const across = Math.min(Math.max(course.across, 0.1), 0.9), card = cardAt(course.dragged);
  if (course.area) return { ...endOf(el, isListFor(el, card) ? across : 0.5), on: el };
  const fellow = fellowOf(el, card);
  if (card && fellow && !fellow.querySelector(CARDS)) return { ...pastMiddleOf(fellow, card, across), on: fellow };
  return { ...middleOf(surfaceOf(el) ?? el), on: el };
}

/** Scrolls a destination into view, and says where to let go. While a card is held, its picture may cover that point. @param {number} handle @param {Course} course @param {boolean} held @returns {Aim} */
function aimDrop(handle, course, held) {
  const el = elementOf(handle);
  if (!el) return { state: 'gone' };
  if (!held && moving(el)) return { state: 'moving' };
  let cover = null;
  for (const scrolls of [false, true]) {
    const end = course.area ? entriesOf(el).at(-1) ?? el : el;
    if (scrolls) end.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    const { x, y, on } = dropPointOf(el, course);
    const hits = held ? document.elementsFromPoint(x, y) : [elementAt(x, y)].filter(hit => hit !== null);
    const isFlat = heightOf(on) < 1 || styleOf(on).pointerEvents === 'none';
    if (hits.some(hit => holds(on, hit) || (isFlat || hit.shadowRoot !== null) && holds(hit, on))) return { state: 'ready', x, y };
    cover = hits[0];
  }
  return cover ? coveredBy(cover) : { state: 'hidden' };
}

/** What the page says to screen readers only. Lists narrate each drag there, with the names and positions of that one drag. */
function narration() {
  const isSpokenOnly = (/** @type {Element} */ el) => el.getBoundingClientRect().width <= 1 && styleOf(el).overflow === 'hidden';
  return queryAll('[aria-live], [role=status], [role=log]').filter(isSpokenOnly).flatMap(el => chunksOf(el).map(chunk => chunk.text));
}

/** How a card, known by its words, stands to a destination. @param {number} handle @param {Course} course @param {string} words */
function standing(handle, course, words) {
  const el = elementOf(handle), card = cardAt(course.dragged);
  if (!el) return { gone: true };
  const says = (/** @type {Chunk} */ chunk) => chunk.text === words;
  const own = course.area ? el : cardOf(el), siblings = course.area ? [] : childElementsOf(own.parentNode).filter(hasBox);
  const place = siblings.findIndex(sibling => sibling !== own && chunksOf(sibling).some(says));
  const box = el.getBoundingClientRect(), at = card?.getBoundingClientRect();
  const overlaps = at !== undefined && at.right > box.left && at.left < box.right && at.bottom > box.top && at.top < box.bottom;
  return {
    list: course.area && isListFor(el, card), text: textOf(own), inside: chunksOf(own).some(says), shown: pageChunks().filter(says).length,
    gap: place < 0 ? 0 : place - siblings.indexOf(own), over: card !== null && overlaps && !moving(card),
    dialogs: queryAll(DIALOGS).filter(visible).length, dropped: nativeDrag.dropped, narration: narration(),
  };
}

/** What a write may send of a drag: what the two lists are called in the page's source, and the card's place in each. @param {number} handle @param {Course} course */
function dragValues(handle, course) {
  const el = elementOf(handle), card = cardAt(course.dragged);
  if (!el) return {};
  const fellow = course.area ? null : fellowOf(el, card);
  const placeOf = (/** @type {Element} */ entry) => entriesOf(parentOf(entry) ?? entry).filter(other => areCounterparts(other, entry)).indexOf(entry);
  const apartFrom = (/** @type {Element} */ one, /** @type {Element | null} */ other) => valuesIn(lineOf(one).filter(up => !holds(up, other)), MAX_ROW_VALUES);
  const places = card ? [placeOf(card)] : [];
  if (fellow) places.push(placeOf(fellow));
  if (card && course.area) places.push(entriesOf(el).filter(entry => areCounterparts(entry, card)).length);
  return {
    from: card ? apartFrom(parentOf(card) ?? card, el) : [], to: apartFrom(el, card),
    places: places.flatMap(place => [place, place + 1]).map(place => ({ name: '<place>', value: String(place) })),
  };
}

Object.assign(calls, { grip, watchDrag, dragsNatively, cameToRest, aimDrop, standing, dragValues });
