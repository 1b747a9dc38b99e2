// Where the texts in an agent's steps may come from: what stands around an element, and what a page offers to copy.

const LONGEST_SOURCE = 2000;
const MOST_SOURCES = 3000;
/** What says what a thing is, and is never a record's own text. */
const CAPTIONS = 'label, legend, dt, thead, option, [role=option], [role=columnheader], [role=tooltip]';

/** Whether a chunk may be a record's data. @param {Chunk} chunk */
const mayBeData = chunk => identifies(chunk) && !closest(chunk.owner, CAPTIONS);

const SITE_MENUS = 'nav, header, footer, [role=navigation], [role=menubar], [role=banner]';

/** The row or card of a list that an element lies in. @param {Element} el */
function recordOf(el) {
  const MOST_IN_RECORD = 30;
  const isRecord = (/** @type {Element} */ part) => part.matches(ROWS) || looksLikeCard(part) || hasTwin(part) && [part.previousElementSibling, part.nextElementSibling]
    .some(other => other && [...other.querySelectorAll(el.localName)].some(like => kindOf(like) === kindOf(el)));
  const record = closest(el, ROWS) ?? ancestorsOf(el).find(isRecord);
  return record && !record.matches(BEYOND_ROWS) && !closest(el, SITE_MENUS) && chunksOfRow(record).length <= MOST_IN_RECORD ? record : null;
}

/** The names of the elements that could have been picked in one's place. @param {Element} el */
function rivalsOf(el) {
  const LEVELS = 5, MOST_TRIED = 40;
  const area = ancestorsOf(el).slice(0, LEVELS).at(-1), role = targetRole(el);
  const isLike = (/** @type {Element} */ other) => other !== el && visible(other) && targetRole(other) === role && closest(other, SITE_MENUS) === closest(el, SITE_MENUS);
  return [...area?.querySelectorAll(el.localName) ?? []].slice(0, MOST_TRIED).filter(isLike).map(other => targetName(other));
}

/**
 * The texts by which a task may pick an element: its own name, its rows' texts, and the titles over it.
 * @param {number} handle @param {string} action
 */
function textsAround(handle, action) {
  const MOST_IN_ROW = 60, MOST_IN_PART = 12;
  const pointed = elementOf(handle);
  if (!pointed) return {};
  const el = action === 'read' ? pointed : intended(pointed, action, []);
  const rows = new Set();
  for (const part of [el, ...ancestorsOf(el)]) {
    if (part.matches(BEYOND_ROWS) || chunksOfRow(part).length > MOST_IN_ROW) break;
    if (part === el && action === 'read') continue;
    const isRow = part.matches(ROWS) || hasTwin(part) || looksLikeCard(part);
    const chunks = (part === el ? chunksOf(el) : chunksAround(part, el)).filter(mayBeData);
    if (!isRow && chunks.length > MOST_IN_PART) continue;
    for (const chunk of chunks) if (isRow || !chunk.control) rows.add(chunk.text);
    if (part !== el && part.matches(ROWS) && !closest(parentOf(part), ROWS)) break;
  }
  const titles = [...pageHeadings(), headingBefore(el), columnOf(el), ...groupsOf(el).map(group => group.name)];
  const type = el instanceof HTMLInputElement ? el.type : '';
  const row = recordOf(el), record = row ? chunksAround(row, el).filter(mayBeData).map(chunk => chunk.text) : [];
  const name = targetName(el), others = action === 'read' ? [] : rivalsOf(el);
  const choice = { record, rivals: others.filter(other => other && other !== name), hasTwins: others.includes(name), inMenu: Boolean(closest(el, SITE_MENUS)) };
  return { role: targetRole(el), type, name, label: textBefore(el).text, rows: [...rows], titles: titles.filter(Boolean), ...choice };
}

/** A description of a sentence by the words that it begins with, if only it does. @param {Element} el @param {Target} target @param {Task} task */
function byFirstWords(el, target, task) {
  const lead = /^(?:[^\d:：]{2,40}[:：] |\p{L}+(?: \p{Ll}+)+ |(?:Click|Press|Tap|Select|Choose|Pick|Open) )/u.exec(MARKS.text(el))?.[0];
  if (!lead || target.within?.some(scope => scope.kind === 'row') || task.values.some(value => mentions(lead, value))) return null;
  const within = [...groupsOf(el), ...target.within?.filter(scope => scope.kind === 'page') ?? []];
  const sentence = { ...target, within, mark: { by: 'text', value: lead + ANY_WORDS } }, found = matchesOf(sentence);
  return found.length === 1 && found[0] === el ? sentence : null;
}

/** How a read would find an element again, and what it would read. @param {number} handle @param {Task} task */
function describeSource(handle, task) {
  const el = elementOf(handle);
  if (!el) return {};
  const { target, unique } = describe(handle, 'read', { ...task }), options = { shape: 'text', item: '', all: false, links: false, pager: '', placed: false, backward: false };
  const reading = read(handle, options);
  return { whole: 'text' in reading && !('table' in reading) ? reading.text : '', target: unique ? target : null, sentence: target ? byFirstWords(el, target, task) : null };
}

/**
 * The texts that could be copied from the page, of which the likeliest are described.
 * @param {Task} task @param {number} described how many @param {number} handle that of a step's element, or 0
 */
function listSources(task, described, handle) {
  const FEWEST_DESCRIBED = 5, DESCRIBING_MS = 1000;
  const texts = pageChunks().filter(chunk => mayBeData(chunk) && !(chunk.owner instanceof HTMLElement && chunk.owner.isContentEditable)).map(({ owner, text }) => ({ el: owner, text }));
  const fields = queryAll(TEXT_FIELDS).filter(visible).map(el => ({ el, text: squeeze(valueOf(el)) }));
  const all = [...texts, ...fields].filter(({ text }) => text && text.length <= LONGEST_SOURCE).slice(0, MOST_SOURCES);
  const labelOf = (/** @type {Element} */ el) => (el.matches(TEXT_FIELDS) ? nameOf(el) : '') || columnOf(el) || MARKS.label(el);
  const rank = (/** @type {{el: Element, text: string}} */ { el, text }) => {
    if (noticeAround(el) || textBefore(el).firm) return 0;
    return (closest(el, `${ROWS}, nav, a, header, footer`) ? 3 : 1) + (/[\d:]/.test(text) ? 0 : 1);
  };
  const likeliest = described ? all.toSorted((a, b) => rank(a) - rank(b)).slice(0, described) : [];
  // Describing a text of a very large page takes long, and the page stands still meanwhile.
  const began = performance.now(), hasTime = (/** @type {number} */ at) => at < FEWEST_DESCRIBED || performance.now() - began < DESCRIBING_MS;
  const descriptions = new Map(likeliest.map((source, at) => [source, hasTime(at) ? describeSource(handleOf(source.el), task) : {}]));
  const used = elementOf(handle);
  const isOwn = (/** @type {Element} */ el) => Boolean(used && (holds(used, el) || holds(el, used) && (used.matches(TICKS) || textOf(el) === textOf(used))));
  const record = used && recordOf(used), address = used?.closest('a')?.getAttribute('href');
  const leadsAlike = (/** @type {Element} */ el) => Boolean(address && !/^(?:#$|javascript:)/.test(address) && el.closest('a')?.getAttribute('href') === address);
  // A link after a label, as in "Owner: Ann", is itself what the page says of that label.
  const isLabelled = (/** @type {Element} */ el) => Boolean(address && used && holds(used, el) && textBefore(el).firm);
  const partOf = (/** @type {Element} */ el) => ({
    own: (isOwn(el) || leadsAlike(el)) && !isLabelled(el),
    inRecord: Boolean(record && holds(record, el)),
    heading: Boolean(closest(el, 'h1, h2, h3, h4, h5, h6, [role=heading], caption')),
    listed: Boolean(closest(el, `${ROWS}, nav, a`)),
  });
  return all.map(source => ({ handle: handleOf(source.el), text: source.text, label: labelOf(source.el), ...partOf(source.el), ...descriptions.get(source) }));
}

Object.assign(calls, { textsAround, describeSource, listSources });
