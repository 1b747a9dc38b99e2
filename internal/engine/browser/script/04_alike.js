// Like siblings: the other records that a page draws in the same way as one of them.

const MOST_ALIKE = 6;

/** The element that has the same place in another record. @param {Element} el @param {Element} record @param {Element} other @returns {Element | undefined} */
function counterpartOf(el, record, other) {
  const parent = parentOf(el);
  if (el === record || !parent) return other;
  const sameTag = (/** @type {Element | undefined} */ holder) => (holder ? [...childrenOf(holder)] : [])
    .filter(/** @returns {child is Element} */ child => child instanceof Element && child.localName === el.localName);
  return sameTag(counterpartOf(parent, record, other))[sameTag(parent).indexOf(el)];
}

/** An element's siblings of its own kind, nearest first. @param {Element} el */
function siblingsLike(el) {
  const all = childElementsOf(el.parentNode), at = all.indexOf(el);
  const near = all.slice(Math.max(at - 4 * MOST_ALIKE, 0), at + 4 * MOST_ALIKE);
  const isLike = (/** @type {Element} */ other) => other.localName === el.localName && (el.matches(ROWS) || kindOf(other) === kindOf(el));
  const distance = (/** @type {Element} */ other) => Math.abs(near.indexOf(other) - near.indexOf(el));
  return near.filter(other => other !== el && isLike(other) && rendered(other)).sort((a, b) => distance(a) - distance(b));
}

/**
 * The counterparts of some elements of one record in the nearest other records.
 * @param {Element[]} elements @param {(counterparts: Element[]) => boolean} isOther whether they belong to another record, and not to the same one
 * @returns {Element[][]} for each record, in the order of the elements
 */
function inOtherRecords(elements, isOther) {
  const MOST_WRAPPERS = 5;
  const around = [elements[0], ...ancestorsOf(elements[0])].filter(up => elements.every(el => holds(up, el)));
  for (const record of around.slice(0, MOST_WRAPPERS)) {
    if (record.matches(BEYOND_ROWS)) break;
    if (record.matches(CELLS)) continue; // its siblings are other columns
    const found = siblingsLike(record).map(other => elements.flatMap(el => counterpartOf(el, record, other) ?? []))
      .filter(counterparts => counterparts.length === elements.length && counterparts.every(rendered) && isOther(counterparts));
    if (found.length || record.matches(TABLE_ROWS)) return found.slice(0, MOST_ALIKE);
  }
  return [];
}

/** Whether a part of the page has a sibling with a text in the same place, as one of several records does. @param {Element} part @param {Chunk} chunk */
function hasLikeSibling(part, chunk) {
  const kindsIn = (/** @type {Element} */ el) => new Set(childElementsOf(el).map(kindOf));
  return siblingsLike(part).some(other => {
    const counterpart = counterpartOf(chunk.owner, part, other);
    const shared = [...kindsIn(part)].filter(kind => kindsIn(other).has(kind));
    return counterpart && kindOf(counterpart) === kindOf(chunk.owner) && chunksOf(counterpart).length > 0 && 2 * shared.length >= kindsIn(part).size;
  });
}

/**
 * An element's place in its record, as in "ul > li 2/3". It counts the like siblings too, so that it fits nothing
 * in a record that lacks one of them.
 * @param {Element} el @param {number} depth
 */
function pathTo(el, depth) {
  return [el, ...ancestorsOf(el)].slice(0, depth).reverse().map(part => {
    const like = childElementsOf(part.parentNode).filter(other => other.localName === part.localName);
    return like.length > 1 ? `${part.localName} ${like.indexOf(part) + 1}/${like.length}` : part.localName;
  }).join(' > ');
}

/** The marks for an element's place inside the record of a value, the shortest first. @param {Element} el @param {Element} owner what shows the value @returns {Mark[]} */
function placesIn(el, owner) {
  const DEEPEST = 6;
  const depth = [el, ...ancestorsOf(el)].findIndex(up => holds(up, owner));
  return Array.from({ length: Math.min(depth, DEEPEST) }, (_, at) => ({ by: 'place', value: pathTo(el, at + 1) }));
}
