// Groups, dialogs and sections around an element, and the single properties that can mark it.

const GROUPS = 'fieldset, [role=group], [role=radiogroup]';
const LANDMARKS = 'nav, header, footer, aside, main, form, section, table, menu, [role=navigation], [role=region], [role=toolbar], [role=menu], [role=tabpanel], [role=search]';

/** @param {Element} dialog */
const dialogName = dialog => labelledName(dialog) || squeeze([...dialog.querySelectorAll(`${HEADINGS}, .header, .modal-title`)].find(visible)?.innerText);

/** The named groups and the dialog around an element. A replay insists on them. @type {(el: Element) => Scope[]} */
const groupsOf = remembered(el => {
  const scopes = ancestorsOf(el).filter(up => up.matches(GROUPS) && nameOf(up)).slice(0, 2).map(group => ({ kind: 'group', name: nameOf(group) }));
  const dialog = closest(parentOf(el), DIALOGS);
  return dialog ? [...scopes, { kind: 'dialog', name: clip(dialogName(dialog), 200) }] : scopes;
});

/** The sections around an element. One is recorded only where the element is ambiguous without it. @type {(el: Element) => Scope[]} */
const sectionsOf = remembered(el => {
  const landmarks = ancestorsOf(el).filter(up => up.matches(LANDMARKS));
  const names = [headingBefore(el), ...landmarks.map(nameOf), ...landmarks.map(up => up.getAttribute('role') ?? up.localName)];
  return [...new Set(names.filter(Boolean))].map(name => ({ kind: 'section', name }));
});

const pageHeadings = () => queryAll('h1, h2, h3, [role=heading]').filter(visible).map(textOf);

/** A group's name without a count of what is in it, as in "Drafts (3)". @param {string} name */
const withoutCount = name => name.replace(/\s*[(（[]\d+\+?[)）\]]/g, '');

/** Whether a group or a section has a scope's name. One that was stored without its count fits any. @param {string} shown @param {string} name */
const isCalled = (shown, name) => fitsText(shown, name) || fitsText(withoutCount(shown), name);

/** @param {Element} el @param {Scope} scope */
function inScope(el, scope) {
  const name = squeeze(scope.name);
  if (scope.kind === 'page') return pageHeadings().some(heading => sameWording(heading, name));
  if (scope.kind === 'section') return sectionsOf(el).some(section => isCalled(section.name, name));
  // A dialog's title often holds an id. What it asks is checked separately.
  const comparable = (/** @type {string} */ text) => (scope.kind === 'dialog' ? text.replace(/\d+/g, '0') : text);
  return groupsOf(el).some(group => group.kind === scope.kind && isCalled(comparable(group.name), comparable(name)));
}

/** @param {Element} el */
const testIdOf = el => ['data-testid', 'data-test-id', 'data-test', 'data-qa', 'data-cy'].map(name => el.getAttribute(name)).find(Boolean) ?? '';

/** The path and query that a link or a frame leads to. @param {Element} el */
function hrefOf(el) {
  const raw = el.getAttribute(el.localName === 'iframe' ? 'src' : 'href');
  const url = raw && raw !== '#' ? URL.parse(raw, document.baseURI) : null;
  if (!url?.protocol.startsWith('http')) return '';
  return el.localName === 'iframe' ? url.pathname : url.pathname + url.search + url.hash;
}

/** What a control without words shows: its icon's name. @param {Element} el */
function iconOf(el) {
  for (const part of [el, ...el.querySelectorAll('svg, use, i, img, span')]) {
    const source = part.localName === 'use' || part.localName === 'img' ? part.getAttribute('href') ?? part.getAttribute('xlink:href') ?? part.getAttribute('src') : null;
    const named = part.getAttribute('data-icon') ?? (source && !source.startsWith('data:') ? source.split(/[#/]/).at(-1).split('?')[0] : null)
      ?? stableClasses(part).findLast(name => /^(?:fa|bi|mdi|ti|octicon|lucide|glyphicon|icon|ico)-|-icon$/.test(name));
    if (named) return clip(named, 80);
  }
  const outline = el.querySelector('svg path')?.getAttribute('d');
  return outline ? 'shape ' + [...outline].reduce((hash, c) => (hash * 31 + c.charCodeAt(0)) % 46656, 0).toString(36) : '';
}

/** What a drawn shape or a patch of colour looks like, as in "red circle". @param {Element} el */
function shapeOf(el) {
  if (el.matches(SHAPES)) return squeeze(`${el.getAttribute('fill') ?? el.style.fill} ${el.localName}`);
  return el.style?.backgroundColor && !el.firstChild ? `${el.style.backgroundColor} box` : '';
}

/** The marks that a person can see. Only these may hold a slot. */
const SHOWN_MARKS = ['label', 'column', 'heading', 'shape'];

/** How to read each kind of mark from an element. @type {Record<string, (el: Element) => string>} */
const MARKS = {
  label: el => flatCellLabel(el) || textBefore(el).text,
  column: columnOf,
  heading: headingBefore,
  text: el => (el.isContentEditable || el.matches('input, select, textarea') ? '' : clip(chunksOf(el)[0]?.text ?? '', 80)),
  field: el => (el.matches('input, select, textarea, button, iframe') ? el.getAttribute('name') ?? '' : ''),
  testid: testIdOf,
  id: el => (stable(el.getAttribute('id') ?? '') ? el.getAttribute('id') : ''),
  href: hrefOf,
  icon: iconOf,
  class: el => stableClasses(el).slice(0, 4).join(' '),
  tag: el => el.getAttribute('role') ?? el.localName,
  action: el => ['data-action', 'data-act', 'data-command', 'data-cmd'].map(name => el.getAttribute(name)).find(Boolean) ?? '',
  shape: shapeOf,
  inline: el => kindOf(el),
};

/** @param {Element} el @param {Mark} mark */
function hasMark(el, { by, value }) {
  if (by === 'place') return pathTo(el, value.split(' > ').length) === value;
  if (by === 'class') return value.split(' ').every(name => el.classList.contains(name));
  if (by === 'label' && textBefore(el).text === squeeze(value)) return true; // a stored skill may know a grid's cell by its neighbour
  return by === 'column' ? inColumn(el, squeeze(value)) : by in MARKS && fits(MARKS[by](el), el, squeeze(value));
}

/** Whether no other element of its role has an element's classes. A drop-down's words may be its present value, so such classes count for more. @param {Element} el */
const hasOwnClass = el => !queryAll(selectorFor(roleOf(el))).some(other => other !== el && hasMark(other, { by: 'class', value: MARKS.class(el) }));

/** An element's marks, from the most meaningful down. @param {Element} el @param {string} role @returns {Mark[]} */
function marksOf(el, role) {
  if (role === 'generic' && isInText(el)) return [{ by: 'inline', value: MARKS.inline(el) }];
  const firm = textBefore(el).firm ? ['label'] : [];
  const order = role === 'value' ? (el.matches(`${TABLES}, ul, ol`) || tableIn(el, false) ? ['testid', 'id', 'heading', 'class', 'tag'] : ['column', ...firm, 'testid', 'id', 'label', 'class', 'tag'])
    : showsItsChoice(el) ? ['column', ...firm, 'field', 'testid', 'id', 'label', ...(hasOwnClass(el) ? ['class'] : []), 'text', 'class', 'heading', 'tag']
    : FIELD_ROLES.has(role) ? ['column', ...firm, 'field', 'testid', 'id', 'label', 'text', 'class', 'heading', 'tag']
      : role === 'iframe' ? ['testid', 'field', 'id', 'href', 'class', 'heading', 'tag']
        : ['testid', 'icon', 'id', 'field', 'href', 'action', 'column', 'class', 'shape', 'label'];
  const marks = [...new Set(order)].map(by => ({ by, value: MARKS[by](el) }));
  // Text with a number in it is more likely a neighbouring value than a label.
  return marks.filter(mark => mark.value && (mark.by !== 'label' || firm.length || !/\d/.test(mark.value)));
}
