// Roles and accessible names, after the ARIA rules. Teaching and replay both use these, so they always agree.

const INPUT_ROLES = {
  button: 'button', submit: 'button', reset: 'button', image: 'button', checkbox: 'checkbox', radio: 'radio',
  range: 'slider', number: 'spinbutton', search: 'searchbox', file: 'file', hidden: '',
};
const TAG_ROLES = {
  button: 'button', summary: 'button', textarea: 'textbox', option: 'option', iframe: 'iframe', frame: 'iframe', img: 'img',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading', table: 'table', tr: 'row', td: 'cell',
  th: 'columnheader', ul: 'list', ol: 'list', li: 'listitem', dialog: 'dialog', output: 'status', fieldset: 'group', nav: 'navigation',
};
const FIELD_ROLES = new Set(['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider', 'checkbox', 'radio', 'switch', 'file']);
const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem']);
const CONTROL_ROLES = new Set([...FIELD_ROLES, ...OPTION_ROLES, 'button', 'link', 'tab']);
const NAMED_BY_CONTENT = new Set([...OPTION_ROLES, 'button', 'link', 'tab', 'checkbox', 'radio', 'switch', 'heading', 'cell', 'gridcell', 'columnheader', 'rowheader', 'row', 'listitem']);
const CONTROLS = 'a, button, input, select, textarea, summary, [role], [contenteditable]';
const NEVER_TEXT = new Set(['script', 'style', 'template', 'noscript', 'select', 'textarea', 'iframe', 'object', 'head']);

/** @param {Element} el @returns {string} '' for an element without a role */
function roleOf(el) {
  const given = el.getAttribute('role')?.trim().split(/\s+/)[0].toLowerCase();
  if (el.localName === 'iframe') return 'iframe';
  if (given && !['none', 'presentation', 'generic'].includes(given)) return given;
  if (el.localName === 'input') return INPUT_ROLES[el.type] ?? (el.hasAttribute('list') ? 'combobox' : 'textbox');
  if (el.localName === 'select') return el.multiple || el.size > 1 ? 'listbox' : 'combobox';
  if (el.localName === 'a') return el.hasAttribute('href') ? 'link' : '';
  if (el.hasAttribute('contenteditable') && el.isContentEditable && !el.parentElement?.isContentEditable) return 'textbox';
  return TAG_ROLES[el.localName] ?? '';
}

/** A list that holds options is no control itself. @param {Element} el */
const isControl = el => el.matches(CONTROLS) && CONTROL_ROLES.has(roleOf(el)) && (roleOf(el) !== 'listbox' || el.localName === 'select');

/** @param {string} role @returns {string} a selector that finds at least the elements of that role */
function selectorFor(role) {
  const tags = Object.keys(TAG_ROLES).filter(tag => TAG_ROLES[tag] === role);
  if (role === 'link') tags.push('a');
  if (role === 'button' || FIELD_ROLES.has(role)) tags.push('input');
  if (role === 'combobox' || role === 'listbox') tags.push('select');
  if (role === 'textbox') tags.push('[contenteditable]');
  return [...tags, `[role~="${CSS.escape(role)}" i]`].join();
}

/** @type {(el: Element) => string} */
const nameOf = remembered(el => clip(squeeze(labelledName(el) || nativeName(el) || fallbackName(el)), 300));

/** @param {Element} el */
function labelledName(el) {
  const ids = el.getAttribute('aria-labelledby');
  const labels = ids ? ids.split(/\s+/).map(id => referredTo(el, id)).filter(label => label && label !== el) : [];
  return squeeze(labels.map(label => label.getAttribute('aria-label') ?? (rendered(label) ? contentOf(label, el) : label.textContent)).join(' '))
    || squeeze(el.getAttribute('aria-label'));
}

/** @param {Element} el */
function nativeName(el) {
  const role = roleOf(el);
  if (el.localName === 'input' && role === 'button') return el.value || el.alt || { submit: 'Submit', reset: 'Reset' }[el.type];
  if (el.matches('input, select, textarea, output')) return squeeze(labelsOf(el).map(label => contentOf(label, el)).join(' '));
  if (el.localName === 'img') return el.alt;
  if (el instanceof SVGElement && !NAMED_BY_CONTENT.has(role)) return writtenIn(el.querySelector(':scope > title'));
  if (el.matches('fieldset, table')) return writtenIn(el.querySelector(':scope > :is(legend, caption)'));
  return NAMED_BY_CONTENT.has(role) ? squeeze(contentOf(el, null)) : '';
}

/** A node's text, shown or not, without that of its scripts and styles. @param {Node | null} node @returns {string} */
function writtenIn(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  return node.matches('script, style') ? '' : [...node.childNodes].map(writtenIn).join('');
}

/** @param {Element} el */
const fallbackName = el => ['title', 'placeholder', 'aria-placeholder', 'data-placeholder'].map(name => el.getAttribute(name)).find(Boolean) ?? wordsAfterTick(el);

const TICKS = 'input:is([type=radio], [type=checkbox])';

/** The bare words after a box without a label. If one of its neighbours has none, the words stand before the boxes. @param {Element} el */
function wordsAfterTick(el) {
  const after = (/** @type {Element} */ box) => (box.nextSibling?.nodeType === Node.TEXT_NODE ? squeeze(box.nextSibling.data) : '');
  if (!el.matches(TICKS) || !/[\p{L}\p{N}]/u.test(after(el))) return '';
  // Words that go on in another element are only part of the name: "Bob <b>Junior</b>".
  const next = el.nextSibling.nextSibling;
  if (next && !(next.nodeType === Node.ELEMENT_NODE && (isControl(next) && roleOf(next) !== 'link' || !isInline(next)))) return '';
  return childElementsOf(el.parentNode).every(box => !box.matches(TICKS) || after(box)) ? after(el) : '';
}

/** The text that names an element, without the control that is being named. @param {Element} el @param {Element | null} control */
function contentOf(el, control) {
  let text = '';
  for (const node of childrenOf(el)) {
    if (node.nodeType === Node.TEXT_NODE) text += node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node === control || NEVER_TEXT.has(node.localName) || node.ariaHidden === 'true') continue;
    if (node.localName === 'title') text += ` ${node.textContent} `; // an icon's own
    if (!rendered(node) || styleOf(node).visibility === 'hidden' || node.matches('[role=menu], [role=listbox], [role=group]')) continue;
    const own = node.getAttribute('aria-label') ?? node.getAttribute('alt');
    const inner = own ?? (contentOf(node, control) || node.getAttribute('title') || '');
    text += own === null && isInline(node) ? inner : ` ${inner} `;
  }
  return text;
}

/** @param {Element} el */
const isInline = el => el.localName !== 'br' && ['inline', 'contents'].includes(styleOf(el).display);

/** @param {Element} el */
const isDisabled = el => el.matches(':disabled') || closest(el, '[aria-disabled=true]') !== null || !el.matches('input, select, textarea') && el.classList.contains('disabled');

/** Whether an element without a role still looks made for clicking. @param {Element} el */
function looksClickable(el) {
  const parent = parentOf(el);
  return el.hasAttribute('onclick') || el.getAttribute('tabindex') === '0'
    || styleOf(el).cursor === 'pointer' && parent !== null && styleOf(parent).cursor !== 'pointer';
}
