// What a person can click although it is no control: by its cursor, its listener, or the listener of something around it.

/** What each node listened for when the last outline was made, as listening.js tells it. @type {WeakMap<EventTarget, string>} */
let listening = new WeakMap();
/** The elements without words that an outline has listed. A click on one means that element, and nothing around it. @type {WeakSet<Element>} */
const listedIcons = new WeakSet();

/** @param {Event} event */
function noteListener(event) {
  if (event instanceof CustomEvent) listening.set(event.composedPath()[0], String(event.detail));
}

function expectListeners() {
  listening = new WeakMap();
  addEventListener('rote-listens', noteListener, true);
}

/** @param {EventTarget | null} node @param {'press' | 'arrival' | 'all'} kind */
const hears = (node, kind) => Boolean(node && listening.get(node)?.includes(kind));

/** Whether a press on an element reaches any listener. @type {(el: Element) => boolean} */
const isHeard = remembered(el => {
  const parent = parentOf(el);
  return listening.has(el) && (hears(el, 'press') || hears(el, 'all')) || (parent ? isHeard(parent) : hears(document, 'press') || hears(document, 'all'));
});

/** Whether an element is too much to be one thing to click, so that it listens for its parts. @param {Element} el */
function listensForParts(el) {
  const MOST_TEXTS = 12;
  return el.matches(`${BEYOND_ROWS}, ${TABLES}, tbody, form, ul, ol`) || el.querySelector(`h1, ${ROWS}, ${TYPED_FIELDS}`) !== null || chunksOf(el).length > MOST_TEXTS;
}

/** Whether an element is an item of a list that listens for presses, and has no control that the list could be listening for. @param {Element} el */
function isHeardItem(el) {
  const parent = parentOf(el), list = parent?.localName === 'tbody' && !hears(parent, 'press') ? parentOf(parent) : parent;
  if (!list || !hears(list, 'press') || list.matches(BEYOND_ROWS) || !listensForParts(list)) return false;
  return (el.matches(ROWS) || el.classList.length > 0 && hasTwin(el)) && !el.querySelector(CONTROLS);
}

/** Whether words are set like a link, and the words around them are not. @param {Element} el */
const isUnderlined = el => el.localName === 'span' && styleOf(el).textDecorationLine === 'underline';

/** Whether an element that is no control gives a sign of its own that it can be clicked. @type {(el: Element) => boolean} */
const takesClick = remembered(el => {
  if (looksClickable(el) || hears(el, 'press') && !listensForParts(el) || getsPointerCursor(el)) return true;
  return isHeard(el) && (el.localName === 'a' || MARKS.action(el) !== '' || isUnderlined(el) || isHeardItem(el));
});

const SHAPES = 'circle, ellipse, rect, path, polygon, polyline, line, image, use';
const LARGEST_ICON = 64;

/** Whether an element without words shows a picture: as an image, by its style, or from an icon font. @param {Element} el */
function showsPicture(el) {
  if (el.matches(PICTURES)) return true;
  if (el.childElementCount > 0 || el instanceof SVGElement || el.matches(`${CELLS}, br`)) return false;
  const { backgroundImage, maskImage, content } = styleOf(el);
  return `${backgroundImage}${maskImage}${content}`.includes('url(') || /^(?:".+"|url)/.test(getComputedStyle(el, '::before').content);
}

/** Whether an element without words is an icon or a drawn shape that may be clicked, since something around it can be. @param {Element} el */
function mayTakeClick(el) {
  const points = styleOf(el).cursor === 'pointer';
  if (!points && (!isHeard(el) || el.ariaHidden === 'true')) return false;
  const isLarge = (/** @type {Element} */ picture) => Math.max(rectOf(picture).width, rectOf(picture).height) > LARGEST_ICON;
  if (!el.matches(SHAPES)) return showsPicture(el) && !isLarge(el);
  const drawing = closest(el, 'svg');
  return drawing !== null && isLarge(drawing) && (points || ancestorsOf(el).some(up => holds(drawing, up) && hears(up, 'press')));
}

/** All that an element holds as it is drawn: through its shadow roots, and with what their slots show. @param {Element} el @returns {Element[]} */
const drawnPartsOf = el => [...childrenOf(el)].flatMap(child => child instanceof Element ? [child, ...drawnPartsOf(child)] : []);

/** Whether an element without words has parts that do different things, as a strip of icons has. @param {Element} el */
function hasClickableParts(el) {
  const parts = drawnPartsOf(el);
  if (parts.some(part => (isControl(part) || part.localName === 'iframe') && usable(part))) return true;
  const clickable = parts.filter(part => visible(part) && (takesClick(part) || mayTakeClick(part)));
  return clickable.some(part => !holds(clickable[0], part));
}

/** Whether an element's words are only a piece of a longer text, as those of a span in a sentence are. @param {Element} el */
const isInText = el => isInline(el) && !isControl(el) && !chunkOwners().has(el) && chunksOf(el).some(chunk => chunk.owner === el);

/** @type {() => Set<Element>} */
const chunkOwners = remembered(() => new Set(pageChunks().map(chunk => chunk.owner)));

Object.assign(calls, { expectListeners });
