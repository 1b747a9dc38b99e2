// Reading an element: a table's rows, a list's items, or any other element's text.

/**
 * `shape` is what the step read when it was taught, and `item` the kind of its cards. `pager` is the label of a control that has turned the list's page.
 * `placed` asks where each row lies, also if all of them seem to be drawn. With `backward`, what follows a list is its page before.
 * @typedef {{shape: string, item: string, all: boolean, links: boolean, pager: string, placed: boolean, backward: boolean}} ReadOptions
 */

const MAX_READ_ROWS = 10_000;

/** Whether a page shows, in or just after an element, that it is still at work on it. @param {Element} el */
function isBusy(el) {
  const spins = (/** @type {Animation} */ { playState, effect }) => playState === 'running' && effect instanceof KeyframeEffect && effect.target !== null
    && effect.getComputedTiming().endTime === Infinity && holds(el, effect.target) && hasBox(effect.target);
  const endless = [...el.querySelectorAll('progress:not([value]), [role=progressbar]:not([aria-valuenow])')].some(hasBox);
  return closest(el, '[aria-busy=true]') !== null || (endless || document.getAnimations().some(spins)) && chunksOf(el).filter(chunk => !closest(chunk.owner, 'thead, th')).length <= 1;
}

/** The list that a read of an element gives, or null if it gives a text. @param {Element} el @param {ReadOptions} options @returns {List | null} */
function listToRead(el, { shape, item, all, links }) {
  const wantsRows = all || links || shape === 'rows';
  // What was a text when it was taught stays one, since its callers expect that.
  if (shape && !wantsRows && shape !== 'empty' && !el.matches(`${TABLES}, ${LISTS}`) || el.matches(VALUED)) return null;
  if (item) return cardsIn(el, item);
  const table = el.matches(LISTS) ? null : tableIn(el, wantsRows);
  if (table) return listOfTable(table);
  if (el.matches('ul, ol, [role=list]')) return listOfChildren(el);
  if (!wantsRows || shape === 'rows' || el instanceof HTMLElement && el.isContentEditable) return null;
  return repeatsIn(el) ?? (links && linksIn(el).length ? { root: el, rows: [el], messages: [], table: null } : null);
}

/** The cards of a known kind in an element, however few are left. @param {Element} el @param {string} kind @returns {List | null} */
function cardsIn(el, kind) {
  const card = [...el.querySelectorAll(kind.split('.')[0]), el].find(part => kindOf(part) === kind && visible(part) && !isBlank(part));
  const repeated = repeatsIn(el), root = card && parentOf(card);
  if (repeated?.rows.some(row => kindOf(row) === kind) && (repeated.root === root || kind === card?.localName)) return repeated;
  if (card === el) return { root: el, rows: [el], messages: [], table: null };
  return root ? listOfChildren(root) : null;
}

/** The addresses that an element leads to. @param {Element} el */
function linksIn(el) {
  const links = [el, ...el.querySelectorAll('a[href]')].filter(link => link instanceof HTMLAnchorElement).filter(link => rendered(link));
  return [...new Set(links.filter(link => /^(?:https?|mailto|tel):/.test(link.protocol) && link.getAttribute('href') !== '#').map(link => link.href))];
}

/** What tells a row from another with the same words: its own address or key. @param {Element} row */
const identityOf = row => row.querySelector('a[href]:not([href^="#"])')?.getAttribute('href') ?? row.getAttribute('data-id') ?? row.getAttribute('data-key') ?? '';

/** A list's rows in the order of the page, each with its cells by column. A grid may draw them in any order, and each in several parts. @param {List} list */
function recordsOf(list) {
  const records = list.rows.map(row => ({ row, cells: list.table?.slots(row) ?? [row] }));
  if (records.length && records.every(({ row }) => row.ariaRowIndex)) {
    const parts = Map.groupBy(records, ({ row }) => Number(row.ariaRowIndex));
    const apart = [...parts.values()].every(same => new Set(same.map(({ row }) => row.parentNode)).size === same.length);
    const joined = (/** @type {typeof records} */ same) => ({ row: same[0].row, cells: /** @type {Element[]} */ (Object.assign([], ...same.map(part => part.cells))) });
    if (apart) return [...parts].sort(([a], [b]) => a - b).map(([, same]) => joined(same));
  }
  const placed = records.length > 0 && styleOf(records[0].row).position === 'absolute';
  return placed ? records.sort((a, b) => rectOf(a.row).top - rectOf(b.row).top) : records;
}

/** What Go needs to know of a list besides its words, to join it with its other pages. @param {List} list @param {ReturnType<typeof recordsOf>} records @param {ReadOptions} options */
function aboutList(list, records, options) {
  const { empty, ...extent } = extentOf(list), pane = paneOfList(list), sequel = options.backward ? prequelOf(list) : sequelOf(list, options.pager);
  const linksOf = (/** @type {Element} */ row, /** @type {Element[]} */ cells) => [
    ...Array.from(cells, (cell, column) => (cell && cell !== cells[column - 1] ? linksIn(cell).map(address => ({ column, address })) : [])).flat(),
    ...(row instanceof HTMLAnchorElement && !cells.includes(row) ? [{ column: -1, address: row.href }] : []),
  ];
  const lines = records.map(({ row, cells }) => ({
    identity: identityOf(row) || undefined,
    foot: row.matches('tfoot > *') || undefined,
    links: options.links ? linksOf(row, cells) : undefined,
    ...(empty || options.placed ? { ...spanIn(row, pane), handle: handleOf(row) } : {}),
  }));
  const control = sequel?.control;
  return {
    lines, extent, partlyDrawn: empty > 0, titles: options.all ? titlesOver(list) : [],
    sequel: sequel && { sure: sequel.sure, counted: sequel.counted, handle: control ? handleOf(control) : 0, label: control ? pagerLabel(control) : '', posts: control ? postedTurn(control, list) : '' },
    awaitsMore: nearbyOf(list).after.slice(0, 6).some(el => hasBox(el) && (isBusy(el) || /^\P{N}{1,30}(?:…|\.\.\.)$/u.test(textOf(el)) && !closest(el, CONTROLS))),
  };
}

/** @param {Element} el @param {List} list @param {ReadOptions} options */
function readList(el, list, options) {
  if (list.rows.length > MAX_READ_ROWS) return { tooLarge: true };
  const records = recordsOf(list), about = aboutList(list, records, options);
  const item = list.rows.length && !el.matches('ul, ol, [role=list]') ? kindOf(list.rows[0]) : '';
  if (!list.table) return { ...about, list: true, item, items: records.map(({ row }) => meaningOf(row, true)) };
  const textsOf = (/** @type {Element[]} */ cells) => Array.from(cells, (cell, column) => (cell && cell !== cells[column - 1] ? meaningOf(cell, column === 0) : ''));
  return {
    ...about, table: true, columns: headersOf(list.table), lowestHeaders: lowestHeadersOf(list.table),
    rows: records.map(({ cells }) => textsOf(cells)), text: squeeze(list.messages.map(row => meaningOf(row, true)).join(' ')),
  };
}

/** Whether a text breaks off at a button that would show the rest. @param {Element} el */
function isCutShort(el) {
  const chunks = chunksOf(el), last = chunks.findLast(chunk => !chunk.control);
  const control = chunks.at(-1)?.control ?? el.nextElementSibling;
  return last !== undefined && last.text.length > 40 && /(?:…|\.\.\.)$/.test(last.text) && control !== null && isControl(control) && !addressOf(control) && !postsForm(control);
}

/** @param {Element} el @param {ReadOptions} options */
function readText(el, options) {
  if (el.matches(BOXES) && toggleOf(el)) return { text: toggleOf(el) };
  if (el.matches(VALUED) || !el.childElementCount) return { text: valueOf(el).trim(), cutShort: isCutShort(el) };
  const lines = linesOfText(el);
  if (lines && (extentOf(lines).empty || options.placed)) {
    const records = recordsOf(lines);
    return { ...aboutList(lines, records, options), text: valueOf(el).trim(), textLines: records.map(({ row }) => valueOf(row).replace(/\n$/, '')) };
  }
  const pieces = piecesIn(el), isCell = placeInTable(el)?.cell === el;
  const twice = pieces.some(piece => piece.unseen) && pieces.length <= 40;
  const text = isCell && el.querySelector(`${VALUED}, ${BOXES}`) || twice ? meaningOf(el, !isCell) : valueOf(el).trim() || meaningOf(el, false);
  // Cards that are read as one text are still a list, which may go on.
  const cards = lines && repeatsIn(el), about = cards && aboutList(cards, [], options);
  return { text, cutShort: isCutShort(el), repeats: Boolean(cards), sequel: about?.sequel?.sure ? about.sequel : null };
}

/** @param {number} handle @param {ReadOptions} options */
function read(handle, options) {
  const el = elementOf(handle);
  if (!el) return { gone: true };
  const list = listToRead(el, options);
  return { busy: isBusy(el), ...(list ? readList(el, list, options) : readText(el, options)) };
}

/** Scrolls the pane of what a read reads, to some pixels from its top. @param {number} handle @param {ReadOptions} options @param {number} top */
function scrollList(handle, options, top) {
  const el = elementOf(handle), list = el && (listToRead(el, options) ?? linesOfText(el));
  const pane = list && paneOfList(list);
  // A page loads more only for what is on the screen.
  if (pane && pane !== document.scrollingElement) pane.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  pane?.scrollTo({ top, behavior: 'instant' });
  return nextFrame();
}

Object.assign(calls, { read, scrollList });
