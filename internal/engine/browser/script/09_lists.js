// The list that an element is, holds or lies in: a table's records, a list's items, or cards that are built alike.

/** `messages` stand among the rows and are no records, such as "No orders". @typedef {{root: Element, rows: Element[], messages: Element[], table: Table | null}} List */

const LISTS = 'ul, ol, [role=list], [role=feed]';

/** Whether an element only holds a pager's controls and figures. @param {Element} el */
function isPagerPart(el) {
  const chunks = chunksOf(el);
  return el.matches('nav, [role=navigation]') || textOf(el).length <= 80 && chunks.some(chunk => chunk.control) && chunks.every(chunk => chunk.control || /\d|^\P{L}*$/u.test(chunk.text));
}

/** @type {(table: Table) => List} */
const listOfTable = remembered(table => {
  const rows = table.rows().filter(row => table.bare || visible(row));
  const wide = headersOf(table).length > 1;
  // One cell across the whole table is a message or a spacer, and so is an empty row of a table with one column.
  const isRecord = (/** @type {Element} */ row) => {
    const cells = [...new Set(table.slots(row))].filter(Boolean);
    return cells.length > 1 || cells.length === 1 && (row.ariaRowIndex !== null && cells[0].ariaColIndex !== null && columnsSpanned(cells[0]) === 1 || !wide && meaningOf(cells[0], true) !== '');
  };
  const records = new Set(rows.filter(isRecord));
  return { root: table.root, rows: [...records], messages: rows.filter(row => !records.has(row)), table };
});

/** The tables without markup in an element, a few wrappers deep at most. @param {Element} el @param {number} depth @returns {Table[]} */
function bareTablesIn(el, depth) {
  const own = bareTable(el);
  if (own || depth === 0 || el.childElementCount > 8) return own ? [own] : [];
  return childElementsOf(el).flatMap(child => bareTablesIn(child, depth - 1));
}

/** The table that holds the rows of one that has only headers, or else the table itself. @param {Element} root */
function tableWithRows(root) {
  const table = markedTable(root), [next] = onlyHeaderRows(root).length ? tablesIn(neighbourOf(root, 'nextElementSibling')) : [];
  return next && markedTable(next).heads.some(cells => cells.some(cell => holds(root, cell))) ? markedTable(next) : table;
}

/**
 * The one table that an element is or wraps, or null.
 * @param {Element} el @param {boolean} amongWords whether the element may say more than its table and that table's controls and figures
 */
function tableIn(el, amongWords) {
  if (el.matches(TABLES)) return tableWithRows(el);
  const outer = el.matches('thead, tbody, [role=rowgroup]') ? closest(el, TABLES) : null;
  if (outer && rowsOf(outer).every(row => holds(el, row) || isHeaderRow(row))) return markedTable(outer);
  const marked = tablesIn(el).filter(root => !holds(el, closest(parentOf(root), TABLES)));
  const tables = [...new Set(marked.length ? marked.map(tableWithRows) : el.matches(LISTS) && !amongWords ? [] : bareTablesIn(el, 4))];
  if (tables.length !== 1) return null;
  const [table] = tables;
  const parts = new Set([...table.heads.flat(), ...(table.bare ? table.rows().flatMap(row => table.slots(row)) : [table.root])]);
  const rest = chunksOf(el).filter(chunk => ![chunk.owner, ...ancestorsOf(chunk.owner)].some(up => parts.has(up)));
  const isFurniture = (/** @type {Chunk} */ chunk) => chunk.control !== null || /\d/.test(chunk.text) && chunk.text.length <= 60;
  // Words between the rows of a table without markup may be records that were not recognised.
  const stray = table.bare && rest.some(chunk => holds(table.root, chunk.owner) && !isFurniture(chunk));
  return !stray && (amongWords || rest.length <= 12 && rest.every(isFurniture)) ? table : null;
}

/** An element's children as a list, without a heading or a pager at either end. @param {Element} root @returns {List} */
function listOfChildren(root) {
  const children = [...childrenOf(root)].flatMap(node => (node instanceof HTMLSlotElement ? [...childrenOf(node)] : [node]));
  const rows = children.filter(node => node instanceof Element).filter(child => visible(child) && meaningOf(child, true) !== '');
  const build = (/** @type {Element} */ el) => [el, ...childElementsOf(el)].map(part => part.localName).join();
  const standsOut = (/** @type {Element} */ el) => rows.length > 1 && rows.every(other => other === el || build(other) !== build(el) || kindOf(other) !== kindOf(el));
  const pagesOn = (/** @type {Element} */ el) => isPagerPart(el) && !rows.every(isPagerPart) && chunksOf(el).every(chunk => !chunk.control || staysOnPage(chunk.control));
  const messages = [...rows.slice(0, 1).filter(el => el.matches(HEADINGS)), ...rows.slice(-1).filter(pagesOn)].filter(standsOut);
  return { root, rows: rows.filter(row => !messages.includes(row)), messages, table: null };
}

/** The list of things that are built alike in an element, or null. @param {Element} el @returns {List | null} */
function repeatsIn(el) {
  if (el.matches(LISTS)) return listOfChildren(el);
  if (hasOwnWords(el)) return null;
  const list = listOfChildren(el), kinds = Map.groupBy(list.rows, row => kindOf(row));
  const most = Math.max(0, ...[...kinds.values()].map(alike => alike.length));
  if (most > 1 && most * 2 >= list.rows.length) return list;
  const inner = list.rows.filter(child => !child.matches(HEADINGS));
  return inner.length === 1 ? repeatsIn(inner[0]) : null;
}

/** The list that an element is or lies in, or null. @param {Element} el @returns {List | null} */
function listAround(el) {
  const table = el.matches(TABLES) ? tableWithRows(el) : placeInTable(el)?.table ?? (el.matches(TABLE_ROWS) ? tableIn(closest(el, TABLES) ?? el, false) : null);
  if (table) return listOfTable(table);
  if (el.matches(LISTS)) return listOfChildren(el);
  const row = closest(el, ROWS) ?? [el, ...ancestorsOf(el)].find(up => isTile(up) || looksLikeCard(up)) ?? [el, ...ancestorsOf(el)].find(hasTwin);
  const root = row && parentOf(row);
  return root ? listOfChildren(root) : null;
}
