// Tables that have neither table tags nor roles. Their cells stand side by side, under a line that looks like headers.

/** Cells that stand side by side. In a CSS grid that has no element for each row, the first cell stands for it. @typedef {{row: Element, cells: Element[]}} CellLine */

/** @type {(el: Element) => DOMRect} */
const rectOf = remembered(el => el.getBoundingClientRect());

/** The children that take up room, through any wrapper that has no box of its own. @param {Element} el @returns {Element[]} */
const boxedChildren = el => childElementsOf(el).flatMap(child => (styleOf(child).display === 'contents' ? boxedChildren(child) : rectOf(child).width > 1 ? [child] : []));

/** How many pixels two elements share from left to right. @param {Element} a @param {Element} b */
const sharedWidth = (a, b) => Math.min(rectOf(a).right, rectOf(b).right) - Math.max(rectOf(a).left, rectOf(b).left);

/** @param {Element} a @param {Element} b */
const sideBySide = (a, b) => sharedWidth(a, b) < 2 && rectOf(a).top <= rectOf(b).bottom && rectOf(b).top <= rectOf(a).bottom;

/** @param {Element} el */
const hasOwnWords = el => [...el.childNodes].some(node => node instanceof Text && /\S/.test(node.data));

/** An element as a line of cells, or null if it is none. @type {(row: Element) => CellLine | null} */
const cellLineOf = remembered(row => {
  let holder = row, cells = boxedChildren(row);
  while (cells.length === 1 && !hasOwnWords(holder)) [holder, cells] = [cells[0], boxedChildren(cells[0])];
  const inLine = cells.length > 1 && !hasOwnWords(holder) && cells.slice(1).every((cell, at) => sharedWidth(cells[at], cell) < 2);
  return inLine && !holder.matches(TABLE_ROWS) ? { row, cells } : null;
});

/** The lines of a CSS grid whose children are the cells themselves. @param {Element} grid */
function linesOfFlatGrid(grid) {
  /** @type {CellLine[]} */
  const lines = [];
  for (const cell of boxedChildren(grid)) {
    const line = lines.at(-1), last = line?.cells.at(-1);
    if (line && last && rectOf(cell).top < rectOf(last).bottom - 1 && sharedWidth(last, cell) < 2) line.cells.push(cell);
    else if (line && last && Math.abs(rectOf(cell).top - rectOf(last).top) < 1) line.cells.push(cell);
    else lines.push({ row: cell, cells: [cell] });
  }
  lines.forEach((line, at) => {
    const reaching = lines[at - 1]?.cells.filter(cell => rectOf(cell).bottom > rectOf(line.row).top + 2) ?? [];
    line.cells = [...reaching, ...line.cells].sort((a, b) => rectOf(a).left - rectOf(b).left);
  });
  return lines.filter(line => line.cells.length > 1);
}

/** @param {Element} el */
function isFlatGrid(el) {
  const [first, second] = styleOf(el).display.endsWith('grid') && childElementsOf(el).every(child => styleOf(child).display !== 'contents') ? boxedChildren(el) : [];
  return second !== undefined && sideBySide(first, second);
}

/** The lines among an element's first children. @param {Element} el @param {number} count @returns {CellLine[]} */
const linesIn = (el, count) => (isFlatGrid(el) ? linesOfFlatGrid(el) : childElementsOf(el).slice(0, count).flatMap(child => cellLineOf(child) ?? []));

/** The last lines in an element, which may head the rows after it. @param {Element} el @returns {CellLine[]} */
function linesAtEndOf(el) {
  const own = cellLineOf(el), last = boxedChildren(el).findLast(child => chunksOf(child).length);
  if (own || !last) return own ? [own] : [];
  return cellLineOf(last) && el.childElementCount <= 3 ? linesIn(el, 3) : linesAtEndOf(last);
}

/** Whether a line has figures of the same form as the lines below it, as a record would. @param {Element[]} cells @param {Element[][]} below */
function repeatsFigures(cells, below) {
  const form = (/** @type {Element | undefined} */ cell) => (cell ? textOf(cell).replace(/\d[\d,.]*/g, '0') : '');
  return cells.some((cell, at) => form(cell).includes('0') && below.some(others => form(others[at]) === form(cell)));
}

/** The ways in which headers are set apart from records. @type {((line: CellLine) => unknown)[]} */
const HEADER_LOOKS = [
  line => allBold(line.cells),
  line => styleOf(line.cells[0]).textTransform,
  line => line.row.parentNode,
  line => [line.row, line.cells[0]].map(el => [el.localName, ...stableClasses(el)]).join(),
  line => [line.row, line.cells[0]].map(el => styleOf(el).backgroundColor).join(),
  line => line.cells.some(cell => /\d/.test(textOf(cell))),
];

/** Whether a line heads the lines below it. @param {CellLine} line @param {CellLine[]} lines */
function headsLines(line, lines) {
  const below = lines.filter(other => other.cells.length === line.cells.length);
  if (below[0] !== lines[0] || !below.length || !line.cells.every((cell, at) => sharedWidth(cell, below[0].cells[at]) > 0)) return false;
  const names = line.cells.map(textOf);
  const leadsAway = (/** @type {Element} */ cell) => [cell, ...cell.querySelectorAll('a')].some(link => link instanceof HTMLAnchorElement && link.href && link.pathname !== location.pathname);
  const onlyNames = names.filter(Boolean).length > 1 && names.every(name => name.length <= 60) && !line.cells.some(leadsAway)
    && !line.cells.some(cell => cell.matches(`${HEADINGS}, label, ${TYPED_FIELDS}`) || cell.querySelector(`${HEADINGS}, ${TYPED_FIELDS}`));
  const likeRecord = repeatsFigures(line.cells, below.map(other => other.cells)) || names.some((name, at) => name && name === textOf(below[0].cells[at]));
  return onlyNames && !likeRecord && HEADER_LOOKS.some(look => look(line) !== look(below[0]) && below.every(other => look(other) === look(below[0])));
}

/** A line's cells by the columns of a line of headers. @param {CellLine} line @param {CellLine} head */
function slotsUnder(line, head) {
  if (line.cells.length === head.cells.length) return line.cells;
  /** @type {Element[]} */
  const slots = [];
  head.cells.forEach((header, column) => {
    const cell = line.cells.find(cell => sharedWidth(cell, header) > Math.min(rectOf(cell).width, rectOf(header).width) / 2);
    if (cell) slots[column] = cell;
  });
  return slots;
}

/** The table whose rows are an element's children, or null. @type {(root: Element) => Table | null} */
const bareTable = remembered(root => {
  const own = root.matches(`html, body, ${TABLES}`) ? [] : linesIn(root, 8).slice(0, 8);
  if (!own.length) return null;
  const above = neighbourOf(root, 'previousElementSibling');
  const lines = [...(above ? linesAtEndOf(above) : []), ...own];
  const at = lines.slice(0, 5).findIndex((line, i) => own.includes(lines[i + 1]) && headsLines(line, lines.slice(i + 1)));
  if (at < 0) return null;
  const [upper, head] = [lines[at - 1], lines[at]];
  const stacked = upper && upper.cells.length < head.cells.length && upper.row.parentNode === head.row.parentNode && allBold(upper.cells) === allBold(head.cells);
  if (own.indexOf(head) > (stacked ? 1 : 0) && own.slice(0, own.indexOf(head)).some(line => line.cells.length === head.cells.length)) return null;
  const flat = new Map(isFlatGrid(root) ? linesOfFlatGrid(root).map(line => [line.row, line]) : []);
  const lineOf = (/** @type {Element} */ row) => flat.get(row) ?? cellLineOf(row);
  const isRecord = (/** @type {CellLine} */ line) => line.cells.length === head.cells.length || kindOf(line.row) === kindOf(lines[at + 1].row) && !isPagerPart(line.row);
  return {
    root,
    heads: stacked ? [slotsUnder(upper, head), head.cells] : [head.cells],
    rows: () => linesIn(root, Infinity).slice(own.indexOf(head) + 1).filter(isRecord).map(line => line.row),
    slots: row => slotsUnder(lineOf(row) ?? { row, cells: [] }, head),
    bare: true,
  };
});

/** What labels a cell in a grid that has no element for each row: the first cell of its line, and its header. @type {(el: Element) => string} */
const flatCellLabel = remembered(el => {
  const around = [el, ...ancestorsOf(el).slice(0, 3)], at = around.slice(1).findIndex(isFlatGrid);
  if (at < 0) return '';
  const cell = around[at], table = bareTable(around[at + 1]), cells = table && flatLineOf(table).get(cell);
  if (!table || !cells || cells[0] === cell || chunksOf(cell).length !== chunksOf(el).length) return '';
  return `${textOf(cells[0])} · ${headersOf(table)[cells.indexOf(cell)]}`;
});

/** The cells in the line of each of a table's cells. @type {(table: Table) => Map<Element, Element[]>} */
const flatLineOf = remembered(table => new Map(table.rows().map(row => table.slots(row)).flatMap(cells => cells.map(cell => [cell, cells]))));

/** @param {Element} el @returns {Place | null} */
function placeInBareTable(el) {
  for (const row of ancestorsOf(el).slice(0, 6)) {
    const cell = cellLineOf(row)?.cells.find(cell => holds(cell, el)), root = parentOf(row);
    const table = cell && root && !isFlatGrid(root) ? bareTable(root) : null;
    if (cell && table) return { table, row, cell };
  }
  return null;
}
