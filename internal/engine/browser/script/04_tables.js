// A table as a person sees it: which cell lies in which row and column, and what each column is called.
// Reads and targets both go by this. 04_tables_bare.js finds the tables that have no table markup.

/**
 * @typedef {object} Table
 * @property {Element} root what holds the rows
 * @property {Element[][]} heads the rows of headers from the top down, each by column
 * @property {() => Element[]} rows all other rows that are drawn
 * @property {(row: Element) => Element[]} slots a row's cells by column. A cell that spans stands in every place that it covers.
 * @property {boolean} bare set if only its looks make it a table
 */

const TABLE_ROWS = 'tr, [role=row]';
const MAX_COLUMNS = 1000;
const TYPED_FIELDS = 'input:not([type=hidden], [type=checkbox], [type=submit], [type=button]), select, textarea';

/** @param {Element} row */
const cellsOf = row => [...row.querySelectorAll(CELLS)].filter(cell => closest(parentOf(cell), TABLE_ROWS) === row && rendered(cell));

/** @param {Element} cell */
const columnsSpanned = cell => Math.min(cell instanceof HTMLTableCellElement && !cell.ariaColSpan ? cell.colSpan : Number(cell.ariaColSpan) || 1, MAX_COLUMNS);

/** A span of 0 means "to the end of the section". @param {Element} cell */
const rowsSpanned = cell => (cell instanceof HTMLTableCellElement && !cell.ariaRowSpan ? cell.rowSpan || Infinity : Number(cell.ariaRowSpan) || 1);

/**
 * Gives each cell its places.
 * @param {Element[]} rows @param {boolean} numbered whether cells say their own column, as those of a grid that draws them in any order do
 * @returns {Element[][]} for each row, its cells by column
 */
function layOut(rows, numbered) {
  const laid = rows.map(() => /** @type {Element[]} */ ([]));
  rows.forEach((row, at) => {
    let column = 0;
    for (const cell of cellsOf(row)) {
      if (numbered && Number(cell.ariaColIndex) >= 1) column = Math.min(Number(cell.ariaColIndex), MAX_COLUMNS) - 1;
      while (laid[at][column]) column++;
      const end = column + columnsSpanned(cell);
      for (let below = at; below < at + rowsSpanned(cell) && rows[below]?.parentNode === row.parentNode; below++) {
        for (let place = column; place < end; place++) laid[below][place] = cell;
      }
      column = end;
    }
  });
  return laid;
}

/** @param {Element} row */
function isHeaderRow(row) {
  const cells = cellsOf(row), heads = (/** @type {Element} */ cell) => cell.matches('th:not([scope^=row]), [role=columnheader]');
  // The corner above the rows' own headers is often an empty plain cell.
  return row.parentElement?.localName === 'thead' || cells.some(heads) && cells.every((cell, at) => heads(cell) || at === 0 && !cell.hasChildNodes());
}

/** Whether all the words of some cells are bold. @param {Element[]} cells */
function allBold(cells) {
  const words = cells.flatMap(cell => wordsIn(cell).filter(word => !word.unseen));
  return words.length > 0 && words.every(word => Number(styleOf(word.owner).fontWeight) >= 600);
}

/** The rows at the top that head the columns. @param {Element[]} rows */
function leadingHeaderRows(rows) {
  const first = rows.slice(0, 4).findIndex(isHeaderRow);
  if (first >= 0) {
    const end = rows.findIndex((row, at) => at > first && !isHeaderRow(row));
    return rows.slice(first, end < 0 ? undefined : end);
  }
  const [top, ...below] = rows.slice(0, 4).map(cellsOf);
  const boldTop = below.length > 0 && top.length > 1 && allBold(top) && !below.some(allBold) && !repeatsFigures(top, below);
  return boldTop ? rows.slice(0, 1) : [];
}

/** Lays out rows of headers, without a title across all columns and without a row of filters. @param {Element[]} rows @param {boolean} numbered */
function headsIn(rows, numbered) {
  const laid = layOut(rows, numbered);
  const several = laid.filter(slots => new Set(slots).size > 1);
  const heads = several.length ? several : laid.slice(0, 1);
  const naming = heads.filter(slots => !slots.some(cell => cell.querySelector(TYPED_FIELDS)));
  return naming.length ? naming : heads.slice(0, 1);
}

/** @type {(root: Element) => Element[]} */
const rowsOf = remembered(root => [...root.querySelectorAll(TABLE_ROWS)].filter(row => closest(row, TABLES) === root && rendered(row)));

/** What shows words just before or just after an element, at most a few wrappers away. @param {Element} el @param {'previousElementSibling' | 'nextElementSibling'} side */
function neighbourOf(el, side) {
  for (const wrapper of [el, ...ancestorsOf(el).slice(0, 4)]) {
    for (let other = wrapper[side]; other; other = other[side]) if (chunksOf(other).length) return other;
  }
  return null;
}

/** @param {Element | null} el @returns {Element[]} */
const tablesIn = el => (!el ? [] : el.matches(TABLES) ? [el] : [...el.querySelectorAll(TABLES)].filter(rendered));

/** The rows of a table that holds nothing but headers, such as one that stays in place while another scrolls. @param {Element} root */
function onlyHeaderRows(root) {
  const rows = rowsOf(root);
  return rows.every(isHeaderRow) || rows.length === 1 && (allBold(cellsOf(rows[0])) || !/\d/.test(textOf(root))) ? rows : [];
}

/** The headers that stand above a table that has none of its own. @param {Element} root @param {Element[]} rows */
function headsAbove(root, rows) {
  const above = neighbourOf(root, 'previousElementSibling'), sample = layOut(rows.slice(0, 4), false);
  const width = Math.max(0, ...sample.map(slots => new Set(slots).size > 1 ? slots.length : 0));
  const table = tablesIn(above).at(-1);
  if (table) {
    const heads = headsIn(onlyHeaderRows(table), false), spare = (heads.at(-1)?.length ?? 0) - width;
    return !width || spare === 0 || spare === 1 ? heads : []; // one more may stand over the scroll bar
  }
  const line = above && linesAtEndOf(above).at(-1);
  return line && width && headsLines(line, rows.slice(0, 4).map(row => ({ row, cells: cellsOf(row) }))) ? [line.cells] : [];
}

/** A table that is marked up as one, by its tags or its roles. @type {(root: Element) => Table} */
const markedTable = remembered(root => {
  const all = rowsOf(root), headerRows = leadingHeaderRows(all);
  const numbered = all.length > 0 && cellsOf(all[0]).every(cell => cell.ariaColIndex);
  const own = joinParts(headerRows, headsIn(headerRows, numbered));
  const below = all.filter(row => !headerRows.includes(row));
  // Laying out every row is slow in a long table, and only needed if some cell reaches into the next row.
  const laid = new Map(hasRowSpans(root) ? layOut(below, numbered).map((slots, at) => [below[at], slots]) : []);
  const slots = (/** @type {Element} */ row) => laid.get(row) ?? layOut([row], numbered)[0];
  const isRecord = (/** @type {Element} */ row) => !isHeaderRow(row) || slots(row).some(cell => !holds(row, cell));
  const named = own.some(cells => cells.some(cell => headerText(cell)));
  return { root, heads: named ? own : headsAbove(root, below), rows: () => below.filter(isRecord), slots, bare: false };
});

/** Joins the parts of one row of headers, which a grid with pinned columns draws apart. @param {Element[]} rows @param {Element[][]} heads @returns {Element[][]} */
function joinParts(rows, heads) {
  const oneRow = rows.length > 1 && rows.every(row => row.ariaRowIndex && row.ariaRowIndex === rows[0].ariaRowIndex);
  return oneRow ? [Object.assign([], ...layOut(rows, true))] : heads;
}

/** A header's words, without the arrow that shows the order. @type {(cell: Element) => string} */
const headerText = remembered(cell => squeeze(headingWords(cell).replace(/[▲▼△▽▴▾↑↓⇅↕]/g, '')));

/** The name of each column. Stacked headers join with a space. @type {(table: Table) => string[]} */
const headersOf = remembered(table => {
  const width = Math.max(0, ...table.heads.map(cells => cells.length));
  const stackOver = (/** @type {number} */ column) => [...new Set(table.heads.map(cells => cells[column]))].filter(Boolean);
  return Array.from({ length: width }, (_, column) => squeeze(stackOver(column).map(headerText).join(' ')));
});

/** All the text of each column's lowest header. A stored skill may know a column by that alone. @type {(table: Table) => string[]} */
const lowestHeadersOf = remembered(table => Array.from(table.heads.at(-1) ?? [], cell => (cell ? textOf(cell).replace(/\s*[▲▼↑↓⇅↕]/g, '') : '')));

/** @typedef {{table: Table, row: Element, cell: Element}} Place */

/** The cell that an element lies in, or null. @type {(el: Element) => Place | null} */
const placeInTable = remembered(el => {
  const cell = closest(el, CELLS), row = cell && closest(cell, TABLE_ROWS), root = row && closest(row, TABLES);
  return cell && row && root ? { table: markedTable(root), row, cell } : placeInBareTable(el);
});

/** The number of an element's column, or -1 for a header and for what lies in no table. @param {Element} el */
function columnNumberOf(el) {
  const place = placeInTable(el);
  if (!place || place.table.heads.some(cells => cells.includes(place.cell)) || !place.table.bare && isHeaderRow(place.row)) return -1;
  return place.table.slots(place.row).indexOf(place.cell);
}

/** The header above an element, or ''. @param {Element} el */
function columnOf(el) {
  const place = placeInTable(el);
  return place ? headersOf(place.table)[columnNumberOf(el)] ?? '' : '';
}

/** Whether an element lies under a header. @param {Element} el @param {string} name */
function inColumn(el, name) {
  const place = placeInTable(el);
  return place !== null && (columnOf(el) === name || !headersOf(place.table).includes(name) && lowestHeadersOf(place.table)[columnNumberOf(el)] === name);
}

/** The cells of a row that lie outside it: those that reach down from rows further up, and those of pinned columns. @type {(row: Element) => Element[]} */
const cellsFromAbove = remembered(row => {
  const root = row.matches(TABLE_ROWS) ? closest(row, TABLES) : null;
  if (root && hasRowSpans(root)) return [...new Set(markedTable(root).slots(row))].filter(cell => cell && !holds(row, cell));
  const parts = root && row.ariaRowIndex ? rowsByIndex(root).get(row.ariaRowIndex) ?? [] : [];
  return parts.filter(part => part.parentNode !== row.parentNode).flatMap(cellsOf);
});

/** @type {(root: Element) => Map<string | null, Element[]>} */
const rowsByIndex = remembered(root => Map.groupBy(rowsOf(root), row => row.ariaRowIndex));

/** @type {(root: Element) => boolean} */
const hasRowSpans = remembered(root => root.querySelector('[rowspan]:not([rowspan="1"]), [aria-rowspan]') !== null);
