// The fields and rows of tabs that may decide what a page shows, with what is selected in each.

/** @typedef {{anchor: Element, members: Element[], kind: string, key: string, options: string[], chosen: string, index: number}} FilterControl */

const TAB_LIKE = 'a, button, [role=tab], [role=button], [role=link], [onclick]';
const MAX_FILTER_CONTROLS = 60;
const MAX_UNMARKED_TABS = 12;

/** Whether an element can be pressed as a tab can. @param {Element} el */
const isTabLike = el => el.matches(TAB_LIKE) || styleOf(el).cursor === 'pointer';

/** What tells a control from the others on its page. @param {Element} el */
const controlKey = el => el.getAttribute('name') || MARKS.id(el) || nameOf(el) || textBefore(el).text || kindOf(el);

/** A tab's words without the count of what lies behind it. @param {Element} el */
const tabLabel = el => withoutCount(chunksOf(el).find(({ text }) => /\p{L}/u.test(text))?.text ?? (textOf(el) || nameOf(el)));

/** The position of the one option that is selected, or else a number below 0 that says how many are. @param {Element[]} options @param {Element[]} selected */
const choiceIndex = (options, selected) => (selected.length === 1 ? options.indexOf(selected[0]) : -1 - selected.length);

/** @returns {FilterControl[]} */
function filterFields() {
  const fields = queryAll(`${TEXT_FIELDS}, input[type=checkbox], [role=switch], [role=combobox]`).filter(el => visible(el) && el.localName !== 'textarea');
  return fields.map(el => {
    const field = { anchor: el, members: [el], kind: 'field', key: controlKey(el), options: [], index: 0 };
    if (el instanceof HTMLSelectElement) {
      return { ...field, options: [...el.options].slice(0, 300).map(option => withoutCount(squeeze(option.label))), chosen: withoutCount(valueOf(el)), index: choiceIndex([...el.options], [...el.selectedOptions]) };
    }
    if (el.matches('[type=checkbox], [role=switch]')) return { ...field, key: `${field.key} ${el.getAttribute('value') ?? ''}`, chosen: toggleOf(el) ?? '' };
    // A list that the page draws itself shows its choice beside an empty field.
    const wrapper = el.matches('input[role=combobox]') && !valueOf(el) ? ancestorsOf(el).slice(0, 2).find(textOf) : undefined;
    return { ...field, chosen: clip(squeeze(wrapper && wrapper.querySelectorAll(CONTROLS).length === 1 ? textOf(wrapper) : valueOf(el)), 200) };
  });
}

/** @param {Element[]} members @param {Element[]} selected @param {string} kind @param {(el: Element) => string} labelOf @returns {FilterControl} */
function optionGroup(members, selected, kind, labelOf) {
  const holder = ancestorsOf(members[0]).find(up => holds(up, members[members.length - 1])) ?? members[0];
  const key = members[0].matches('input[name]') ? controlKey(members[0]) : `${MARKS.id(holder) || labelledName(holder) || kindOf(holder)} ${members[0].localName}`;
  return { anchor: members[0], members, kind, key, options: members.map(labelOf), chosen: selected.map(labelOf).join(', '), index: choiceIndex(members, selected) };
}

/** @returns {FilterControl[]} */
function radioGroups() {
  const radios = queryAll('input[type=radio], [role=radio]').filter(visible);
  const groups = Map.groupBy(radios, el => el.getAttribute('name') ?? closest(el, '[role=radiogroup]') ?? parentOf(el));
  return [...groups.values()].map(group => optionGroup(group, group.filter(el => toggleOf(el) === 'true'), 'field', el => nameOf(el) || (el.getAttribute('value') ?? '')));
}

/** The siblings that a tab stands among. A list's item that only wraps the tab stands for it. @param {Element} el */
function tabsBeside(el) {
  const wrapper = parentOf(el);
  const tab = wrapper && wrapper.childElementCount === 1 && (hasTwin(wrapper) || wrapper.localName === 'li') ? wrapper : el;
  return tab.parentElement;
}

/** @param {Element} tab */
const isSelectedTab = tab => [tab, ...childElementsOf(tab)].some(el => ['aria-selected', 'aria-current', 'aria-pressed'].some(state => hasState(el, state)) && el.ariaCurrent !== 'step');

/** The one tab that is built or styled otherwise than all the rest, which is how a page without ARIA shows the selected one. @param {Element[]} tabs */
function oddTabOut(tabs) {
  const style = (/** @type {Element} */ tab) => [tab, ...childElementsOf(tab).slice(0, 1).filter(el => el.matches(TAB_LIKE))]
    .map(el => `${el.matches(TAB_LIKE) ? '' : 'no control, only text'} ${el.getAttribute('class') ?? ''}`).join(' ');
  // Classes that name each tab make all of them differ, so only the number of classes is compared then.
  const classCount = (/** @type {Element} */ tab) => String(style(tab).match(/\S+/g)?.length);
  const states = ['style', 'disabled', ...new Set(tabs.flatMap(tab => tab.getAttributeNames().filter(name => name.startsWith('data-'))))];
  const stateOf = (/** @type {string} */ name) => (/** @type {Element} */ tab) => (tab.hasAttribute(name) ? `=${tab.getAttribute(name)}` : '');
  for (const measure of [style, classCount, ...states.map(stateOf)]) {
    const alike = [...Map.groupBy(tabs, measure).values()].sort((a, b) => a.length - b.length || measure(b[0]).length - measure(a[0]).length);
    if (alike.length === 2 && alike[0].length === 1) return alike[0];
  }
  return [];
}

/** Whether a tab is nothing but a link to another view of this page. @param {Element} tab */
function showsOtherView(tab) {
  const links = [tab, ...tab.querySelectorAll('a')].filter(el => el instanceof HTMLAnchorElement);
  return links.length === 1 && links[0].pathname === location.pathname && tabLabel(links[0]) === tabLabel(tab);
}

/** The buttons that open a list to choose from, and show what is chosen in it. @returns {FilterControl[]} */
function menuButtons() {
  const opensChoices = (/** @type {Element} */ el) => el.matches('[aria-haspopup=listbox], [aria-haspopup=menu], [aria-haspopup=true]') || /[▾▼⌄⏷]$/.test(textOf(el))
    || el.matches('details:not([open]) > summary') && (el.parentElement ?? el).querySelectorAll(`${TAB_LIKE}, [type=radio]`).length > 1;
  const buttons = queryAll('button, summary, [role=button], [aria-haspopup]:not(input)').slice(0, 400).filter(el => opensChoices(el) && visible(el));
  const ofThePage = buttons.filter(el => !closest(el, `body > header, nav, [role=banner], [role=combobox], ${ROWS}`) && /\p{L}/u.test(textOf(el)));
  return ofThePage.map(el => ({ anchor: el, members: [el], kind: 'menu', key: MARKS.id(el) || `${kindOf(parentOf(el) ?? el)} ${kindOf(el)}`, options: [], chosen: clip(withoutCount(textOf(el)), 200), index: 0 }));
}

/** @returns {FilterControl[]} */
function tabRows() {
  const withoutRoles = pageChunks().slice(0, 400).filter(chunk => !chunk.control && isTabLike(chunk.owner)).map(chunk => chunk.owner);
  const pressable = queryAll(`${TAB_LIKE}, [aria-current]`).filter(el => !closest(el, CELLS)).slice(0, 400);
  const bars = new Set([...pressable, ...withoutRoles.filter(el => !closest(el, CELLS) && !isTabLike(parentOf(el) ?? el))].map(tabsBeside));
  return [...bars].flatMap(bar => {
    const tabs = childElementsOf(bar).filter(el => visible(el) && /[\p{L}\p{N}]/u.test(tabLabel(el)));
    const toggles = tabs.filter(tab => [tab, ...childElementsOf(tab)].some(el => el.matches(`:is(${TAB_LIKE})[aria-pressed]`)));
    if (toggles.length) return [optionGroup(toggles, toggles.filter(isSelectedTab), 'buttons', tabLabel)];
    if (tabs.length < 2) return [];
    const marked = tabs.filter(isSelectedTab);
    if (marked.length) return [optionGroup(tabs, marked, 'tabs', tabLabel)];
    const inOneLine = tabs.every(tab => Math.abs(tab.getBoundingClientRect().top - tabs[0].getBoundingClientRect().top) < 10);
    const odd = (inOneLine || tabs.every(showsOtherView)) && tabs.length <= MAX_UNMARKED_TABS && tabs.every(tab => tabLabel(tab).length <= 40) ? oddTabOut(tabs) : [];
    const othersAreControls = tabs.every(tab => odd.includes(tab) || isTabLike(tab) || tab.querySelector(TAB_LIKE));
    return odd.length && othersAreControls ? [optionGroup(tabs, odd, 'styled', tabLabel)] : [];
  });
}

/** How the form around a control is sent: get, post, or '' if only a script knows. @param {Element} el */
function formMethodOf(el) {
  if (closest(el, 'search, [role=search]')) return 'get';
  const form = closest(el, 'form');
  return form?.matches('[method], [action]') ? (form.getAttribute('method') ?? 'get').toLowerCase() : '';
}

/** @param {Element | null} target the step's */
function filterControls(target) {
  const above = (/** @type {Element} */ el) => target !== null && !holds(target, el)
    && (Boolean(el.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING) || el.getBoundingClientRect().top <= target.getBoundingClientRect().top);
  const inRecordRow = (/** @type {Element} */ el) => columnOf(el) !== '' && !closest(el, 'thead');
  const controls = [...filterFields(), ...radioGroups(), ...tabRows(), ...menuButtons()].filter(({ anchor }) => !inRecordRow(anchor));
  return controls.slice(0, MAX_FILTER_CONTROLS).map(({ anchor, members, key, ...control }) => ({
    ...control, at: shortDigest(`${control.kind === 'field'} ${key}`), name: members.length === 1 ? clip(nameOf(anchor), 80) : '',
    above: above(anchor), form: formMethodOf(anchor), isTarget: target !== null && members.some(member => holds(member, target) || holds(target, member)),
  }));
}
