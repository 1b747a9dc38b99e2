// Long lists and texts of which a page draws only the part in view, with empty room that stands for the rest.

/**
 * The room that a list takes in the pane that scrolls it. All are pixels from the top of that pane's content.
 * `slack` is the part at the bottom that may be only padding, as in an editor that scrolls past its last line.
 * @typedef {{top: number, bottom: number, slack: number, scrolled: number, view: number, line: number, atEnd: boolean}} Extent
 */

const DRAWN = 'img, svg, canvas, video, iframe, object, hr, br, input, select, textarea';

/** The pane that scrolls an element's children up and down. @type {(el: Element) => Element} */
const paneOf = remembered(el => {
  const scrolls = (/** @type {Element} */ up) => up !== document.body && /auto|scroll|hidden/.test(styleOf(up).overflowY) && up.scrollHeight > up.clientHeight + 4;
  return [el, ...ancestorsOf(el)].find(scrolls) ?? document.scrollingElement ?? document.documentElement;
});

/** Where an element begins and ends in a pane's content. @param {Element} el @param {Element} pane */
function spanIn(el, pane) {
  const boxed = styleOf(el).display === 'contents' ? boxedChildren(el)[0] ?? el : el;
  const offset = pane.scrollTop - (pane === document.scrollingElement ? 0 : rectOf(pane).top + pane.clientTop);
  return { top: rectOf(boxed).top + offset, bottom: rectOf(boxed).bottom + offset };
}

/** Whether an element was given its height in pixels, and did not get it from its content or its neighbours. @param {Element} el */
const hasSetHeight = el => ['height', 'min-height'].some(name => /^[1-9][\d.e+]*px$/.test(String(el.computedStyleMap().get(name))));

/** @param {Element} el */
const isBlank = el => !/\S/.test(el.textContent ?? '') && !el.matches(DRAWN) && !el.querySelector(DRAWN) && !el.shadowRoot;

/** @param {Element} el */
const isSpacer = el => isBlank(el) && [el, ...childElementsOf(el)].some(hasSetHeight) && styleOf(el).backgroundImage === 'none';

/** @param {List} list */
const paneOfList = list => paneOf((list.rows[0] && parentOf(list.rows[0])) ?? list.root);

/** The elements around a list's rows, inside its pane, that hold nothing else. @param {List} list @param {Element} pane */
function wrappersOf(list, pane) {
  const length = (list.root.textContent ?? '').length;
  return ancestorsOf(list.rows[0]).filter(up => holds(pane, up) && (holds(list.root, up) || (up.textContent ?? '').trim().length <= length));
}

/** The padding that a script has put under an element's content. @param {Element} el */
const setPadding = el => (el instanceof HTMLElement && (el.style.paddingTop || el.style.paddingBottom) ? parseFloat(styleOf(el).paddingBottom) : null);

/**
 * All the room of a pane that holds only a list and scrolls much further than its rows go. However the page makes that room, it stands for rows.
 * @param {List} list @param {Element} pane @param {number} drawn the height of the rows that are drawn @returns {{top: number, bottom: number}[]}
 */
function roomOfPane(list, pane, drawn) {
  const { paddingTop, paddingBottom } = styleOf(pane), top = parseFloat(paddingTop), bottom = pane.scrollHeight - parseFloat(paddingBottom);
  if (pane === document.scrollingElement || bottom - top - drawn <= pane.clientHeight) return [];
  const parts = new Set([...list.rows, ...list.table?.heads.flat() ?? []]);
  const isListed = (/** @type {Element} */ el) => [el, ...ancestorsOf(el)].some(up => parts.has(up));
  const shown = [...chunksOf(pane).map(chunk => chunk.owner), ...[...pane.querySelectorAll(DRAWN)].filter(hasBox)];
  const headHeight = Math.max(0, ...(list.table?.heads.flat() ?? []).filter(cell => holds(pane, cell)).map(cell => rectOf(cell).height));
  return shown.every(isListed) ? [{ top: top + headHeight, bottom }] : [];
}

/** A list's room, and how much of it stands for rows that are not drawn. @type {(list: List) => Extent & {empty: number}} */
const extentOf = remembered(list => {
  const pane = paneOfList(list), view = pane.clientHeight, scrolled = pane.scrollTop, spans = list.rows.map(row => spanIn(row, pane));
  const heights = spans.map(span => span.bottom - span.top).sort((a, b) => a - b), line = Math.max(heights[heights.length >> 1] ?? 0, 8);
  const seen = { scrolled, view, line, atEnd: scrolled + view >= pane.scrollHeight - 2 };
  if (!spans.length) return { ...seen, top: 0, bottom: 0, slack: 0, empty: 0 };
  const first = Math.min(...spans.map(span => span.top)), last = Math.max(...spans.map(span => span.bottom));
  const wrappers = pane.scrollHeight > view + 4 ? wrappersOf(list, pane) : [];
  const tall = wrappers.filter(up => up !== pane && rectOf(up).height > view && (setPadding(up) !== null || hasSetHeight(up)));
  const spacers = wrappers.flatMap(up => childElementsOf(up).filter(isSpacer)).map(spacer => spanIn(spacer, pane));
  const marked = [...spacers, ...tall.map(up => spanIn(up, pane))];
  const rooms = marked.some(room => room.bottom - room.top > line) ? marked : [...marked, ...roomOfPane(list, pane, last - first)];
  const between = spacers.filter(room => room.top >= first && room.bottom <= last && room.bottom - room.top > 1.5 * line);
  const heads = list.table?.heads.flat().filter(cell => tall.some(up => holds(up, cell))).map(cell => rectOf(cell).height) ?? [];
  // A page that draws what is in view leaves no empty room in view. Such room is only layout.
  const headHeight = Math.max(0, ...heads);
  const top = first <= scrolled + line + headHeight ? Math.min(first, ...rooms.map(room => room.top + headHeight)) : first;
  const bottom = Math.max(last, ...rooms.map(room => room.bottom));
  const empty = first - top + between.reduce((sum, room) => sum + room.bottom - room.top, 0) + bottom - last;
  const fillsWindow = last >= scrolled + view - line && last - first >= view / 2 || tall.some(up => holds(list.root, up));
  const layout = empty < 0.9 * line || pane === document.scrollingElement && (empty < view || !fillsWindow);
  const slack = Math.max(0, ...tall.map(up => setPadding(up) ?? 0).filter(padding => padding <= view));
  return { ...seen, top, bottom, slack, empty: layout ? 0 : empty };
});

/** About how many rows would fit in a list's empty room. @param {List} list */
const undrawnRows = list => (extentOf(list).empty - extentOf(list).slack) / extentOf(list).line;

/** A text as a list of its lines, or null if it is not made of blocks. @param {Element} el @returns {List | null} */
function linesOfText(el) {
  const children = childElementsOf(el).filter(rendered), worded = children.filter(child => !isBlank(child));
  if (hasOwnWords(el) || !worded.length || worded.some(isInline)) return null;
  const inner = worded.length === 1 ? linesOfText(worded[0]) : null;
  if (inner) return inner;
  const height = Math.min(...worded.map(child => rectOf(child).height));
  // An empty line is told from a spacer by its height, and by the words on both sides of it.
  const [first, last] = [children.indexOf(worded[0]), children.indexOf(worded[worded.length - 1])];
  const rows = children.filter((child, at) => !isBlank(child) || at > first && at < last && rectOf(child).height > 0 && rectOf(child).height < 1.5 * height);
  return { root: el, rows, messages: [], table: null };
}
