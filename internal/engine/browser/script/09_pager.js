// Whether a list goes on past what is drawn, and which control leads there. Every sign holds in any language, and words only add to them.

/**
 * What follows a list. `sure` is unset if the sign could mean something else, as a lone button under the list could.
 * `counted` is set if the page says in figures that rows are missing. Without a control, only scrolling can bring them.
 * @typedef {{sure: boolean, counted: boolean, control: Element | null}} Sequel
 */

/** @typedef {{step: number, rel: string, arrow: RegExp, double: RegExp, icon: RegExp, words: RegExp}} Direction */

/** @type {Direction} */
const ONWARD = {
  step: 1, rel: '[rel~=next i]', arrow: /[›>＞→⟶▶▸►❯⟩〉]/u, double: /[»≫⏩]|>>|››/u, icon: /(?<!double[-_])(?:right|next|forward)(?![-_]double)/i,
  words: /^(?:(?:(?:go to|show|view|load)(?: the)? )?next(?: page| results| \d+)?|older(?: \p{L}+)?|(?:(?:load|show|view|see) )?(?:\d+ )?more(?: results| rows| items)?|(?:load|show) more .*|weiter|nächste(?: seite)?|ältere(?: \p{L}+)?|mehr|(?:mehr|weitere)(?: \p{L}+)? (?:laden|anzeigen)|(?:page )?suivante?|siguiente|次へ?|次の(?:ページ|\d+件)|もっと見る|さらに(?:表示|読み込む)|下一页)$/iu,
};
/** @type {Direction} */
const BACKWARD = {
  step: -1, rel: '[rel~=prev i], [rel~=previous i]', arrow: /[‹<＜←⟵◀◂◄❮⟨〈]/u, double: /[«≪⏪]|<<|‹‹/u, icon: /(?<!double[-_])(?:left|prev|before)(?![-_]double)/i,
  words: /^(?:(?:(?:go to|show|view|load)(?: the)? )?prev(?:ious)?(?: page| results| \d+)?|newer(?: \p{L}+)?|zurück|vorherige(?: seite)?|(?:page )?précédente?|anterior|前へ|前のページ|上一页)$/iu,
};

const SIDE_PARTS = `aside, [role=complementary], [role=tablist], [role=menu], body > header, [role=banner], [role=contentinfo], ${DIALOGS}`;
const MAX_NEARBY = 150;

/** @param {Element} el */
const addressOf = el => (el instanceof HTMLAnchorElement && hrefOf(el) && !el.getAttribute('href')?.startsWith('#') ? new URL(el.href) : null);

/** Whether a control leaves the tab on this list, as far as its address tells. @param {Element} control */
function staysOnPage(control) {
  const address = addressOf(control), unnumbered = (/** @type {string} */ path) => path.replace(/(?:\/[^/\d]*)?\/?\d+(?:\.\w+)?\/?$|\/$/, '');
  if (!address) return true;
  return address.origin === origin && (address.pathname === location.pathname || [location.pathname.replace(/\/$/, ''), unnumbered(location.pathname)].includes(unnumbered(address.pathname)));
}

/** Whether an element begins another part of the page, whose pager would be its own. @param {Element} el @param {List} list */
function beginsOtherPart(el, list) {
  if (el.matches(HEADINGS)) return !keptFromSight(el) && !closest(el, 'nav');
  if (list.table?.heads.some(cells => cells.some(cell => holds(el, cell)))) return false;
  const isTable = el.matches(TABLES) && rowsOf(el).length > 1; // one of a single row lays out a bar
  const sameSort = isTable || !el.matches(TABLES) && el.localName === list.root.localName && kindOf(el) === kindOf(list.root) && (el.matches(LISTS) || stableClasses(el).length > 0);
  return sameSort && !isPagerPart(el) && chunksOf(el).some(chunk => !chunk.control);
}

/** The elements on one side of a list, nearest first, up to where another part of the page begins. @param {List} list @param {boolean} after */
function elementsBeside(list, after) {
  /** @type {Element[]} */
  const found = [];
  /** @param {Element} el @returns {boolean} false once the walk has ended */
  const visit = el => {
    if (!rendered(el) || el.matches(SIDE_PARTS) || NEVER_TEXT.has(el.localName) || list.table?.heads.some(cells => cells.includes(el))) return true;
    if (beginsOtherPart(el, list)) {
      if (!after && !el.matches(HEADINGS)) found.length = 0; // a pager between two lists is that of the first
      return false;
    }
    const children = [...childrenOf(el)].filter(node => node instanceof Element);
    return found.push(el) < MAX_NEARBY && (after ? children : children.reverse()).every(visit);
  };
  const records = list.rows.filter(row => !row.matches('tfoot > *'));
  const edge = after ? records.map(row => (list.table?.bare && isFlatGrid(list.root) ? list.table.slots(row).at(-1) : row)).at(-1) : list.root;
  const side = after ? 'nextElementSibling' : 'previousElementSibling';
  for (let from = /** @type {Element | null} */ (edge ?? list.root); from && !from.matches(`body, main, [role=main], ${SIDE_PARTS}`); from = parentOf(from)) {
    for (let other = from[side]; other; other = other[side]) if (!visit(other)) return found;
  }
  return found;
}

/** @typedef {{after: Element[], all: Element[], controls: Element[]}} Nearby */

/** @type {(list: List) => Nearby} */
const nearbyOf = remembered(list => {
  const after = elementsBeside(list, true), all = [...after, ...elementsBeside(list, false).reverse()];
  const presses = (/** @type {Element} */ el) => ['button', 'link'].includes(roleOf(el)) || el.localName === 'a' || !isControl(el) && looksClickable(el) && !el.querySelector(CONTROLS);
  const pressable = all.filter(el => presses(el) && visible(el) && !el.matches('summary, [download], [target=_blank], [aria-haspopup]:not([aria-haspopup=false])'));
  return { after, all, controls: pressable.filter(el => !pressable.some(outer => outer !== el && holds(outer, el))) };
});

/** @param {Element} control */
function isUsable(control) {
  const wrapper = parentOf(control), address = addressOf(control);
  const off = isDisabled(control) || styleOf(control).pointerEvents === 'none' || wrapper !== null && wrapper.childElementCount === 1 && isDisabled(wrapper);
  const deadLink = control.matches('a:not([href], [role], [onclick])') && styleOf(control).cursor !== 'pointer';
  return !off && !deadLink && address?.href !== location.href;
}

/** @param {Element} control */
const postsForm = control => (control instanceof HTMLButtonElement || control instanceof HTMLInputElement) && ['submit', 'image'].includes(control.type) && control.form?.method === 'post';

/** What a control is called, without the figures that change from page to page. @param {Element} control */
const pagerLabel = control => (targetName(control) || textOf(control) || iconOf(control)).replace(/\d+/g, '0');

/** The page numbers beside a list, if they show which page this is. @param {Nearby} nearby @returns {{present: number, controls: Map<number, Element>} | null} */
function pageNumbers({ all, controls }) {
  const numberIn = (/** @type {Element} */ el) => /^\[?(\d{1,6})\]?$/.exec(squeeze(wordsIn(el).filter(word => !word.unseen).map(word => word.text).join('')))?.[1];
  const numbered = controls.filter(numberIn);
  if (!numbered.length) return null;
  const bar = ancestorsOf(numbered[0]).find(up => !numberIn(up));
  const inBar = numbered.filter(el => bar && holds(bar, el)), byNumber = new Map(inBar.map(el => [Number(numberIn(el)), el]));
  const plain = bar ? chunksOf(bar).filter(chunk => !inBar.some(el => holds(el, chunk.owner)) && all.includes(chunk.owner) && /^\W*\d+\W*$/.test(chunk.text)) : [];
  const look = (/** @type {Element} */ el) => [el.className, el.parentElement?.className, styleOf(el).fontWeight].join();
  const marked = inBar.find(el => closest(el, '[aria-current]:not([aria-current=false])') || !isUsable(el));
  // Of two that differ, the one with more classes has been marked.
  const odd = inBar.filter(el => inBar.length > 1 && inBar.every(other => other === el || look(other) !== look(el))).sort((a, b) => look(b).length - look(a).length)[0];
  const present = marked ? numberIn(marked) : plain.length ? /\d+/.exec(plain[0].text)?.[0] : odd && numberIn(odd);
  const adjoins = byNumber.has(Number(present) + 1) || byNumber.has(Number(present) - 1) || present === '1' && byNumber.size <= 1;
  return adjoins ? { present: Number(present), controls: byNumber } : null;
}

/** The one number by which a link's address differs from the tab's. `from` is null if the tab's has none there. @param {Element} link */
function numberChangedBy(link) {
  const address = addressOf(link), here = new URL(location.href);
  if (!address || !staysOnPage(link)) return null;
  const last = (/** @type {URL} */ url) => /(\d+)(?:\.\w+)?\/?$/.exec(url.pathname)?.[1] ?? null;
  const changes = [...new Set(address.searchParams.keys())].map(name => ({ name, from: here.searchParams.get(name), to: address.searchParams.get(name) }));
  changes.push({ name: '/', from: last(here), to: last(address) });
  const numeric = changes.filter(({ from, to }) => from !== to && /^\d+$/.test(to ?? '') && /^\d*$/.test(from ?? ''));
  // A pager often spells out the size of a page, which the first page's address leaves out.
  const moved = numeric.find(change => change.from !== null) ?? numeric.find(change => Number(change.to) <= 2) ?? numeric[0];
  return moved ? { name: moved.name, from: moved.from === null ? null : Number(moved.from), to: Number(moved.to) } : null;
}

/** The link under a list whose address counts on by a page, or by a page's rows. @param {List} list @param {Direction} direction */
function linkByAddress(list, { step }) {
  const { controls, after } = nearbyOf(list);
  const links = controls.filter(el => after.includes(el) && isUsable(el) && rectOf(el).top >= rectOf(list.rows.at(-1) ?? list.root).top);
  const countsOn = (/** @type {Element} */ link) => {
    const change = numberChangedBy(link);
    if (!change) return false;
    // Many links with words that set the same number are a filter.
    const worded = links.filter(other => numberChangedBy(other)?.name === change.name && /\p{L}/u.test(textOf(other)));
    if (worded.filter(other => Math.sign((numberChangedBy(other)?.to ?? 0) - (change.from ?? 0)) === step).length > 2) return false;
    const starts = change.from === null ? (step > 0 ? [0, 1] : []) : [change.from];
    return starts.some(from => [1, list.rows.length].includes((change.to - from) * step)) && textOf(link) !== '1';
  };
  return links.find(countsOn) ?? null;
}

/** The control whose arrow, icon or words point one way. A double arrow leads to the far end if a single one is there too. @param {Element[]} controls @param {Direction} direction @param {boolean} isCounted whether figures show that the list has pages */
function controlByLooks(controls, direction, isCounted = false) {
  const words = (/** @type {Element} */ el) => squeeze(targetName(el).replace(/[^\p{L}\p{N}]/gu, ' '));
  const wordless = (/** @type {Element} */ el) => !/[\p{L}\p{N}]/u.test(wordsIn(el).filter(word => !word.unseen && !word.unheard).map(word => word.text).join(''));
  const drawn = (/** @type {Element} */ el) => (el instanceof HTMLInputElement ? el.value : textOf(el));
  // Words beside an arrow may lead anywhere, unless the address says that they stay.
  const arrows = controls.filter(el => wordless(el) || addressOf(el));
  return controls.find(el => direction.words.test(words(el)) && (!postsForm(el) || isCounted))
    ?? arrows.find(el => direction.arrow.test(drawn(el)) && !direction.double.test(drawn(el)) && !/\|/.test(drawn(el)))
    ?? arrows.find(el => direction.double.test(drawn(el)))
    ?? controls.find(el => wordless(el) && direction.icon.test(`${iconOf(el)} ${textOf(el)}`)) ?? null;
}

/**
 * The control that certainly turns a list's page. It is null if a pager shows that there is no such page, and undefined if nothing tells.
 * @param {List} list @param {Direction} direction @returns {Element | null | undefined}
 */
function pageTurner(list, direction) {
  const nearby = nearbyOf(list), numbers = pageNumbers(nearby);
  const declared = document.querySelector(`link:is(${direction.rel})`);
  const related = nearby.controls.find(el => el.matches(direction.rel) || declared instanceof HTMLLinkElement && addressOf(el)?.href === declared.href);
  const byLooks = controlByLooks(nearby.controls.filter(staysOnPage), direction, tallyBeside(list) !== '');
  const numbered = numbers?.controls.get(numbers.present + direction.step);
  const turner = related ?? numbered ?? byLooks ?? (numbers ? null : linkByAddress(list, direction) ?? undefined);
  return turner && (!isUsable(turner) || leadsToOtherDay(turner)) ? null : turner;
}

/** Whether a link leads to the list of another day or month. @param {Element} link */
function leadsToOtherDay(link) {
  const here = location.pathname + location.search, address = addressOf(link);
  const parts = address ? [...address.searchParams.values(), ...address.pathname.split('/')] : [];
  return parts.some(part => /^\d{4}-\d\d(?:-\d\d)?$/.test(part) && !here.includes(part));
}

/** The headings that say what a list is of. Their figures are left out where they may count its pages. @param {List} list @returns {string[]} */
function titlesOver(list) {
  const headings = new Set([queryAll('h1').find(visible), headingOver(list.root)].flatMap(heading => heading ?? []));
  const isPaged = pageNumbers(nearbyOf(list)) !== null || tallyBeside(list) !== '';
  const titles = [...headings].filter(heading => !holds(list.root, heading)).map(textOf);
  return titles.map(title => (isPaged || tallyOf(countsIn(title), list.rows.length) ? title.replace(/\d+/g, '0') : title));
}

/** The whole numbers in a short text. Dates, times and amounts have none. @param {string} text */
function countsIn(text) {
  const plain = text.normalize('NFKC').replace(/(?<=\d)[,.\s'’](?=\d{3}(?!\d))/g, '');
  return text.length > 100 || /\d[.,:]\d|\d([/-])\d+\1\d|[%\p{Sc}]/u.test(plain) ? [] : (plain.match(/\d+/g) ?? []).map(Number);
}

/** @typedef {'more' | 'perhaps' | 'end' | ''} Tally */

/** What figures such as "1–25 of 60" or "Page 1 of 3" say of a list with so many rows. @param {number[]} counts @param {number} rows @returns {Tally} */
function tallyOf(counts, rows) {
  const at = counts.findIndex((first, i) => counts.length > 2 && first > 0 && counts[i + 1] - first + 1 === rows && (counts[i + 2] ?? counts[i - 1]) >= counts[i + 1]);
  if (at >= 0) return (counts[at + 2] ?? counts[at - 1]) > counts[at + 1] ? 'more' : 'end';
  if (counts.length !== 2 || counts.includes(0)) return '';
  const [low, high] = [Math.min(...counts), Math.max(...counts)];
  if (low === high) return 'end';
  return low === rows || counts[0] === low && high - low !== rows - 1 && high < 1900 || counts[0] === 1 ? 'perhaps' : '';
}

/** @type {(list: List) => Tally} */
const tallyBeside = remembered(list => {
  const { all, controls } = nearbyOf(list), near = new Set(all);
  const figured = all.filter(el => hasOwnWords(el) && /\d/.test(textOf(el)) && !controls.some(control => holds(control, el)));
  const sentences = figured.flatMap(el => [chunksOf(el).filter(chunk => !chunk.control), ...[parentOf(el)].map(up => (up && near.has(up) ? chunksOf(up).filter(chunk => !chunk.control) : []))]);
  const records = list.rows.filter(row => !row.matches('tfoot > *')).length;
  // Bare numbers, such as those of an editor's lines, count nothing.
  const texts = sentences.map(chunks => chunks.map(chunk => chunk.text).join(' | ')).filter(text => /[^\d\s|]/.test(text));
  const tallies = texts.map(text => tallyOf(countsIn(text), records));
  return /** @type {Tally[]} */ (['more', 'end', 'perhaps']).find(tally => tallies.includes(tally)) ?? '';
});

/** What a list tells screen readers of its length. @param {List} list @returns {Tally} */
function declaredTally({ root, rows, table }) {
  const last = rows.at(-1), total = Number(root.ariaRowCount ?? last?.ariaSetSize ?? NaN);
  if (total === -1) return 'perhaps';
  if (!last || !total) return '';
  const places = rows.map(row => Number(row.ariaRowIndex ?? row.ariaPosInSet));
  const reached = Math.max(...places) || (table && !table.bare ? rowsOf(root).length : rows.length);
  return reached < total ? 'more' : '';
}

/** The control right under a list that has no other purpose to go by: one that stands alone, or the last of a pair that has no way back. @param {List} list @param {boolean} counted */
function controlUnder(list, counted) {
  const { after, controls } = nearbyOf(list), bottom = rectOf(list.rows.at(-1) ?? list.root).bottom;
  const field = after.findIndex(el => el.matches(TYPED_FIELDS));
  const reachable = counted || field < 0 ? after : after.slice(0, field);
  const near = controls.filter(el => reachable.includes(el) && staysOnPage(el) && rectOf(el).top >= bottom - 2 && rectOf(el).top < bottom + 120);
  const under = near.filter(el => rectOf(el).top < rectOf(near[0]).bottom);
  const pair = under.length === 2 && (counted || !isUsable(under[0]));
  // Of "first, back, on, last", the third turns one page.
  const control = under.length === 1 ? under[0] : pair ? under[1] : counted && under.length === 4 ? under[2] : null;
  if (!control || !isUsable(control) || postsForm(control) && !counted) return null;
  const change = numberChangedBy(control), address = addressOf(control);
  const leadsBack = address !== null && (change ? change.to < (change.from ?? 0) : address.search === '') || control === controlByLooks([control], BACKWARD);
  return leadsBack ? null : control;
}

/** @param {List} list @param {string} known the label of a control that has turned this list's page before, or '' @returns {Sequel | null} */
function sequelOf(list, known) {
  if (!list.rows.length) return null;
  const tallies = [declaredTally(list), tallyBeside(list)], counted = tallies.includes('more');
  // A page's number is no label to go by, since the same control leads back from the page after.
  const same = known ? nearbyOf(list).controls.find(el => pagerLabel(el) === known && !/^\W*\d+\W*$/.test(textOf(el)) && isUsable(el)) : undefined;
  const byItsSigns = pageTurner(list, ONWARD), turner = byItsSigns ?? same ?? byItsSigns;
  if (turner && (tallies[1] !== 'end' || counted || addressOf(turner))) return { sure: true, counted, control: turner };
  if (counted) return { sure: true, counted, control: controlUnder(list, true) };
  if (undrawnRows(list) > 3) return { sure: true, counted, control: null };
  if (turner !== undefined || tallies.includes('end') || known) return null;
  const hinted = tallies.includes('perhaps'), control = controlUnder(list, hinted);
  return control || hinted ? { sure: hinted && control !== null && !postsForm(control), counted, control } : null;
}

/**
 * The address to which a pager's button posts its form in order to turn a list's page, or ''.
 * A wizard's Next looks the same, so the page must count the list's rows or have a button for its far end. And nothing may be entered in the form.
 * @param {Element} control @param {List} list
 */
function postedTurn(control, list) {
  const form = postsForm(control) ? ownFormOf(control) : null;
  if (!form || ![ONWARD, BACKWARD].some(direction => pageTurner(list, direction) === control)) return '';
  const leadsToEnd = (/** @type {Element} */ el) => el !== control && postsForm(el) && [ONWARD, BACKWARD].some(({ double }) => double.test(nameOf(el)));
  const isPager = ['more', 'end'].includes(tallyBeside(list)) || nearbyOf(list).controls.some(leadsToEnd);
  const isChanged = (/** @type {Element} */ el) => (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) && visible(el)
    && (el.matches(TICKS) ? el.matches(':checked') !== el.hasAttribute('checked') : el.value !== el.defaultValue);
  return isPager && !fieldsIn(form).some(isChanged) ? formPathOf(control) : '';
}

/** The way to a list's page before, as a sequel. @param {List} list @returns {Sequel | null} */
function prequelOf(list) {
  const control = list.rows.length ? pageTurner(list, BACKWARD) : null;
  return control ? { sure: true, counted: false, control } : null;
}

/** What follows the list that an element is or lies in, or null if nothing does. @param {Element} el */
function listGoesOn(el) {
  const list = listAround(el);
  return list && sequelOf(list, '');
}

/** The control that certainly leads to the page before, in the list that an element is or lies in, or null. @param {Element} el */
function previousPageOf(el) {
  const list = listAround(el);
  return list ? pageTurner(list, BACKWARD) ?? null : null;
}
