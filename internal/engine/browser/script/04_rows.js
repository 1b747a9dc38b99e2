// Rows: table rows, list items and cards, which are told apart by their text and never by their position.

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article]';
const CELLS = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';
const DIALOGS = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true], .modal';
/** What no row holds, even one of a table that lays out the whole page. */
const PAGE_PARTS = 'main, [role=main]';
const BEYOND_ROWS = `html, body, main, [role=main], ${DIALOGS}`;

/** A row's chunks, with those of the cells that reach down into it. @param {Element} row */
const chunksOfRow = row => (cellsFromAbove(row).length ? [...cellsFromAbove(row), row].flatMap(part => chunksOf(part)) : chunksOf(row));

/** The chunks of a row that are not part of the element itself. @param {Element} row @param {Element} el */
const chunksAround = (row, el) => chunksOfRow(row).filter(chunk => !holds(el, chunk.owner) && !labelsOf(el).some(label => holds(label, chunk.owner)));

/** Text in a button says what can be done, not whose row it is. @param {Chunk} chunk */
const identifies = chunk => !chunk.control || roleOf(chunk.control) === 'link';

/**
 * A chunk's place: the kind of its element, and how many of that kind are nearer to the element.
 * The count is what keeps Ann's button out of Bob's card when Bob's card has no button.
 * @param {Chunk} chunk @param {Element} row @param {Element} el
 */
function placeOf(chunk, row, el) {
  const kind = kindOf(chunk.owner);
  const branch = [el, ...ancestorsOf(el)].findLast(node => !holds(node, chunk.owner)) ?? el;
  const between = (/** @type {Chunk} */ other) => other.owner !== chunk.owner
    && chunk.owner.compareDocumentPosition(other.owner) === other.owner.compareDocumentPosition(branch);
  const nearer = chunksAround(row, el).filter(other => other !== chunk && kindOf(other.owner) === kind && (holds(branch, other.owner) || between(other)));
  return `${kind}#${nearer.length}`;
}

/** @param {Chunk} chunk @param {Element} row @param {Element} el @returns {Key} */
function keyOf(chunk, row, el) {
  const { cell, table } = placeInTable(chunk.owner) ?? {};
  const inCell = cell !== undefined && cell !== row && (holds(row, cell) || cellsFromAbove(row).includes(cell));
  const column = inCell ? columnOf(cell) : '';
  return {
    text: chunk.text,
    column,
    place: column && !table.bare ? '' : placeOf(chunk, row, el),
    lead: chunksAround(row, el).find(other => identifies(other) && /\p{L}|\d{3}/u.test(other.text)) === chunk,
    alone: inCell && chunksAround(cell, el).filter(identifies).length === 1,
  };
}

/** Whether the page still has the table of a key's column. Cards beside it are then another list. @type {(column?: string) => boolean} */
const showsColumn = remembered(column => Boolean(column) && queryAll('th, [role=columnheader]').some(header => visible(header) && textOf(header) === column));

/** @param {Key} key @param {Element} row @param {Element} el @param {boolean} nearest whether no card or row lies between the two */
function hasKey(key, row, el, nearest) {
  const text = squeeze(key.text);
  return chunksAround(row, el).some(chunk => {
    if (!fits(chunk.text, chunk.owner, text)) return false;
    const live = keyOf(chunk, row, el);
    if (key.alone && !live.alone && placeInTable(chunk.owner)) return false;
    if (key.column && live.column) {
      const { table, row: own } = placeInTable(chunk.owner);
      if (table.bare && !holds(own, el)) return false; // no markup says where such a row ends, so `row` may hold several
      return inColumn(chunk.owner, key.column) || key.lead && live.lead && !headersOf(table).includes(key.column);
    }
    if (!placeInTable(chunk.owner) && showsColumn(key.column)) return false;
    if (key.place && key.place.split('#')[0] === kindOf(chunk.owner)) return key.place === placeOf(chunk, row, el);
    const wrapper = parentOf(chunk.owner);
    if (isInline(chunk.owner) && key.place?.startsWith(`${kindOf(wrapper)}#`) && chunksAround(wrapper, el).filter(identifies).length > 1) return false; // the name goes on
    return key.lead && live.lead && nearest; // the row was restyled, and the text still leads it
  });
}

/** @param {Element} el */
const hasTwin = el => [el.previousElementSibling, el.nextElementSibling].some(other => other && kindOf(other) === kindOf(el));

/** @param {Element} el */
const looksLikeCard = el => stableClasses(el).some(name => /(?:^|[-_])(?:card|tile|item|entry|result|record)$/.test(name));

/** How many of the elements lie under each of their ancestors. @param {Element[]} elements @returns {Map<Element, number>} */
function crowding(elements) {
  const counts = new Map();
  for (const el of elements) for (let up = parentOf(el); up; up = parentOf(up)) counts.set(up, (counts.get(up) ?? 0) + 1);
  return counts;
}

/** The first word of a key, split at the quotes and hyphens that a page may spell otherwise. @type {(key: Key) => string[]} */
const firstWordOf = remembered(key => {
  const words = straighten(squeeze(key.text)).split(/ |‹.›|[([]/).map(word => word.split(/['"-]+/).filter(Boolean));
  return words.find(pieces => pieces.length > 0) ?? [];
});

/** A quick test that rules out most rows of a long list. A text that is cut short may have only the word's first piece. @param {Element} row @param {Key} key */
function mayHaveKey(row, key) {
  const text = squeeze([row, ...cellsFromAbove(row)].map(part => part.textContent).join(' '));
  const isCut = text.includes('…') || text.includes('...');
  return firstWordOf(key).slice(0, isCut ? 1 : undefined).every(piece => text.includes(piece));
}

/**
 * The row around an element that has all the keys, or null.
 * @param {Element} el @param {Key[]} keys @param {Map<Element, number>} crowd the look-alikes under each ancestor; a row holds one at most
 */
function rowWith(el, keys, crowd) {
  let nearest = true;
  for (let row = parentOf(el); row && !row.matches(BEYOND_ROWS); row = parentOf(row)) {
    const isRow = row.matches(ROWS);
    if (crowd.get(row) > 1 && !isRow) return null;
    const maybe = roots().length > 1 || keys.every(key => mayHaveKey(row, key));
    if (maybe && !(crowd.get(row) > 1 && row.querySelector(ROWS)) && keys.every(key => hasKey(key, row, el, nearest))) return row;
    if (row.matches('tr, [role=row]') && !maybe && crowd.get(parentOf(row)) > crowd.get(row)) return null; // the common case, kept quick
    if (row.matches(CELLS) || !isRow && !hasTwin(row) && !looksLikeCard(row)) continue;
    if (chunksAround(row, el).some(chunk => !chunk.control)) {
      if (isRow) return null;
      nearest = false;
    }
  }
  return null;
}

const VOLATILE = /\bago\b|\bjust now\b|\b(?:yesterday|today|now)$|\d[:/-]\d\d|^\W*$/i;

/**
 * The rows around an element, innermost first.
 * @param {Element} el @param {Element[]} peers its look-alikes, itself included
 * @param {Task & {gaps: boolean}} task @param {number} spare how many more keys to take than seem needed
 * @param {string} mark the text of its mark, which may hold a value as its name may
 * @returns {Scope[]}
 */
function describeRows(el, peers, task, spare, mark) {
  const crowd = crowding(peers), scopes = [];
  const unnamed = task.values.filter(value => !mentions(targetName(el), value) && !mentions(mark, value));
  // A column is the same in every row, so a value in its header picks none.
  const namedByValue = task.values.some(value => mentions(targetName(el), value) || mentions(mark, value) && mark !== columnOf(el));
  let from = el, values = unnamed, enclosed = false;
  for (let row = parentOf(el); row && !row.matches(BEYOND_ROWS) && scopes.length < 3; row = parentOf(row)) {
    const isRow = row.matches(ROWS);
    if (crowd.get(row) > 1 && !isRow && !scopes.length) break;
    if (row.matches(CELLS)) continue;
    const chunks = chunksAround(row, from).filter(chunk => identifies(chunk) && chunk.text.length <= 200 && !isOneOfSeveralBoxes(chunk, row, el));
    if (chunks.length > 60 || row.querySelector(PAGE_PARTS)) break;
    const repeated = crowd.get(parentOf(row)) > crowd.get(row);
    const unit = isRow || repeated || looksLikeCard(row);
    const naming = repeated ? chunks : chunks.filter(chunk => namesLonePart(chunk, row, el, unit));
    // A record's name may itself be a button, or the whole row may be one.
    const inControls = repeated ? chunksAround(row, from).filter(chunk => !identifies(chunk) && !isOneOfSeveralBoxes(chunk, row, el)) : [];
    const byValue = values.map(value => [...naming, ...inControls].find(chunk => chunk.text === value) ?? naming.find(chunk => unit && mentions(chunk.text, value)));
    let chosen = [...new Set(byValue.filter(Boolean))];
    const ownText = chunks.some(chunk => !chunk.control);
    // A row with text of its own must be described before any row around it can be.
    const blocksOuter = isRow && ownText && values.some(value => mentions(textOf(parentOf(row).closest(ROWS) ?? row), value));
    const needsKey = unit && !scopes.length && !enclosed && (repeated && !namedByValue || repeated && spare > 0 || !namedByValue && actsOnRow(el, row));
    if (!chosen.length && (needsKey || blocksOuter) && (repeated || !isFormOrPage(row, chunks, task.wording))) chosen = literalKeys(chunks, row, task.wording);
    enclosed ||= isRow && ownText; // rowWith looks no further, so a card around it could never be matched
    if (!chosen.length) continue;
    if (chosen.every(chunk => sharedWithPeer(chunk, el, peers))) chosen.push(...literalKeys(chunks.filter(chunk => !sharedWithPeer(chunk, el, peers)), row, task.wording));
    // A value that two rows share stays ambiguous: another cell of the taught row would not fit other values.
    if (!byValue.some(Boolean)) chosen.push(...chunks.filter(chunk => !chosen.includes(chunk) && !VOLATILE.test(chunk.text)).slice(0, spare));
    scopes.push({ kind: 'row', keys: chosen.map(chunk => ({ ...keyOf(chunk, row, from), text: task.gaps ? keyWithGaps(chunk, task) : chunk.text })) });
    values = values.filter((_, i) => !byValue[i]);
    from = row;
  }
  return scopes;
}

/** Whether a chunk's cell spans the row of a look-alike too, so that it cannot tell the two apart. @param {Chunk} chunk @param {Element} el @param {Element[]} peers */
function sharedWithPeer(chunk, el, peers) {
  const cell = closest(chunk.owner, CELLS);
  if (!cell || rowsSpanned(cell) === 1) return false;
  const rows = peers.filter(peer => peer !== el).map(peer => closest(peer, TABLE_ROWS));
  return rows.some(row => row && row !== closest(el, TABLE_ROWS) && (holds(row, cell) || cellsFromAbove(row).includes(cell)));
}

/** Whether a chunk labels one of several boxes in a row that is being edited. It is then a choice, and not whose row it is. @param {Chunk} chunk @param {Element} row @param {Element} el */
function isOneOfSeveralBoxes(chunk, row, el) {
  const label = closest(chunk.owner, 'label');
  if (!label?.control?.matches(TICKS) || holds(label, el) || label.control === el) return false;
  return [...row.querySelectorAll('label')].some(other => other !== label && other.control?.matches(TICKS) && other.control.name === label.control.name);
}

/**
 * Whether a text says whose part of the page this is, where no other part has the same control.
 * @param {Chunk} chunk @param {Element} part @param {Element} el @param {boolean} marked whether its markup makes it a row or a card
 */
function namesLonePart(chunk, part, el, marked) {
  if (hasLikeSibling(part, chunk) && (marked || !isChoice(chunk, el) && !isFellowChoice(chunk, el))) return true;
  if (isChoice(chunk, el) || isChoiceBeside(chunk, el) || !marked && isFellowChoice(chunk, el)) return false;
  return marked || titlesLonePart(chunk, part) || leadsLoneCard(chunk, part) || hasTwin(part) && textBefore(chunk.owner).firm;
}

/** Whether a chunk is one choice of several beside an element: a box's label, or an item of a list. @param {Chunk} chunk @param {Element} el */
function isChoice(chunk, el) {
  const choice = closest(chunk.owner, `label, ${ROWS}`);
  if (choice === null || holds(choice, el) || cellsFromAbove(closest(el, TABLE_ROWS) ?? el).some(cell => holds(cell, chunk.owner))) return false;
  return choice.control ? choice.control.matches(TICKS) : hasTwin(choice) && !textBefore(chunk.owner).firm;
}

/** Whether a chunk and an element are two of a strip of like choices, such as chips. @param {Chunk} chunk @param {Element} el */
function isFellowChoice(chunk, el) {
  const choice = [el, ...ancestorsOf(el)].findLast(up => !holds(up, chunk.owner) && textOf(up) === textOf(el));
  const fellows = choice && !choice.matches(CELLS) ? siblingsLike(choice) : [];
  return fellows.length > 1 && fellows.some(fellow => holds(fellow, chunk.owner));
}

/** Whether a chunk is one of the links of a menu or a filter that stands beside an element, and so says nothing of that element. @param {Chunk} chunk @param {Element} el */
function isChoiceBeside(chunk, el) {
  const menu = chunk.control && ancestorsOf(chunk.control).find(up => chunksOf(up).length > 1);
  if (!menu || holds(menu, el) || !chunksOf(menu).every(other => other.control)) return false;
  const landmark = closest(menu, 'nav, aside, [role=navigation]');
  return el.matches(`${TABLES}, ul, ol`) || landmark !== null && !holds(landmark, el);
}

/** Whether a text is the heading of a part that is small enough to be a card, and not a record's whole page. @param {Chunk} chunk @param {Element} part */
function titlesLonePart(chunk, part) {
  const MOST_TEXTS = 25;
  const firstHeading = [...part.querySelectorAll(HEADINGS)].find(visible);
  const isTitle = chunk.owner.matches('h2, h3, h4, h5, h6') ? firstHeading === chunk.owner : chunk.owner.matches('b, strong');
  return isTitle && chunksOf(part).length <= MOST_TEXTS;
}

/** Whether a text is the title of a card that has no twin to show that it is one. @param {Chunk} chunk @param {Element} row */
const leadsLoneCard = (chunk, row) => chunksOf(row)[0] === chunk && chunksOf(row).length <= 12 && !chunk.control && !closest(chunk.owner, 'h1, label, legend')
  && !row.querySelector('input:not([type=hidden], [type=submit]), select, textarea');

/** Whether a part that is marked up as a row holds a form or a page, and no record that the task names. @param {Element} part @param {Chunk[]} chunks @param {string} wording */
function isFormOrPage(part, chunks, wording) {
  const fields = [...part.querySelectorAll(TYPED_FIELDS)].filter(field => labelsOf(field).length > 0 && visible(field));
  const isOneOfSeveral = chunks.length > 0 && hasLikeSibling(part, chunks[0]);
  const isNamed = chunks.some(chunk => chunk.text.length > 1 && mentions(wording.toLowerCase(), chunk.text.toLowerCase()));
  return !isOneOfSeveral && !isNamed && (fields.length > 1 || part.querySelector('h1, nav, [role=navigation]') !== null);
}

/** Whether an element is something done to a row, like "Delete", and not the row's own title or a labelled field. @param {Element} el @param {Element} row */
function actsOnRow(el, row) {
  if (FIELD_ROLES.has(roleOf(el)) && labelsOf(el).length || row.querySelector('input:not([type=hidden], [type=checkbox]), textarea') && !row.matches(ROWS)) return false;
  const first = chunksOfRow(row).find(identifies);
  return first !== undefined && !holds(el, first.owner) && chunksAround(row, el).some(chunk => !chunk.control || row.matches('tr, [role=row]'));
}

/** The texts that identify a row without a slot: those that the task names, or else its leading ones. @param {Chunk[]} chunks @param {Element} row @param {string} wording */
function literalKeys(chunks, row, wording) {
  const inTask = chunks.filter(chunk => chunk.text.length > 1 && mentions(wording.toLowerCase(), chunk.text.toLowerCase()));
  if (inTask.length) return inTask.slice(0, 2);
  const position = childElementsOf(row.parentNode).indexOf(row);
  const lasting = chunks.filter(chunk => !VOLATILE.test(chunk.text) && !(/^\d+\.?$/.test(chunk.text) && Math.abs(parseInt(chunk.text) - position) <= 1));
  return lasting.slice(0, 1);
}
