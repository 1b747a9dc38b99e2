// What a page holds that a write may send: its fields, its other values, and those of the row that a step points at.

/** @typedef {{name: string, value: string}} Pair */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} FormField */

const FORM_FIELDS = 'input:not([type=submit], [type=button], [type=reset], [type=image]), select, textarea';
const MAX_HELD_FIELDS = 3000;
/** The characters that are taken from a page, and from one row. */
const MAX_PAGE_VALUES = 600_000;
const MAX_ROW_VALUES = 40_000;
const MAX_COMPARED_ROWS = 12;
/** A table's row with more fields than this is a form. */
const MOST_FIELDS_IN_ROW = 12;
/** Attributes that say how an element looks, and never whose it is. */
const LOOKS = /^(?:class|style|role|type|d|width|height|tabindex|viewBox|points)$/;

/** What a field would send. @param {FormField} el @returns {string[]} */
function sentBy(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map(option => option.value);
  if (el instanceof HTMLTextAreaElement) return [el.value];
  if (el.type === 'file') return [...el.files ?? []].map(file => file.name);
  if (el.type === 'checkbox' || el.type === 'radio') return el.checked ? [el.value] : [];
  return [el.value];
}

/** The form or dialog that an element belongs to, as a handle, or 0. @param {Element} el */
function formAround(el) {
  const form = /** @type {FormField} */ (el).form ?? closest(el, `form, ${DIALOGS}`);
  return form ? handleOf(form) : 0;
}

/** @param {Element} root @returns {FormField[]} */
const fieldsIn = root => /** @type {FormField[]} */ ([root, ...root.querySelectorAll(FORM_FIELDS)].filter(el => el.matches(FORM_FIELDS)));

/** The attributes, field values and texts of some elements. @param {Element[]} elements @param {number} most characters @returns {Pair[]} */
function valuesIn(elements, most) {
  /** @type {Pair[]} */
  const pairs = [];
  const add = (/** @type {string} */ name, /** @type {string} */ value) => {
    if (value.length > most) return;
    most -= value.length + 1;
    pairs.push({ name, value: value.toWellFormed() });
  };
  for (const el of elements) {
    const named = el.getAttribute('name');
    for (const { name, value } of el.attributes) {
      if (!LOOKS.test(name)) add(named && (name === 'value' || name === 'content') ? named : name, value);
    }
    if (el.matches(FORM_FIELDS)) sentBy(/** @type {FormField} */ (el)).forEach(value => add(named ?? el.id, value));
    const text = [...el.childNodes].map(node => (node instanceof Text ? node.data : '')).join('').trim();
    if (text && !el.matches('style, option')) add(el.localName === 'script' ? '<script>' : '<text>', text);
  }
  return pairs;
}

/** @param {boolean} withValues whether to list the page's other values too */
function holdings(withValues) {
  const fields = /** @type {FormField[]} */ (queryAll(FORM_FIELDS)).slice(0, MAX_HELD_FIELDS);
  const controls = fields.map(el => ({
    handle: handleOf(el), form: formAround(el), name: el.name || el.id, values: sentBy(el).map(value => value.toWellFormed()),
    hidden: el.type === 'hidden', ticks: el.type === 'checkbox' || el.type === 'radio', visible: el.type !== 'hidden' && visible(el),
    named: el.name !== '', types: el.matches('input:not([type=hidden], [type=checkbox], [type=radio], [type=file])'),
  }));
  if (!withValues) return { controls };
  // Scripts come last, so that a large one cannot use up the limit.
  const elements = [...queryAll(':not(script, svg *, link)'), ...queryAll('script:not([src])')];
  return { controls, values: [{ name: '<address>', value: location.href }, ...valuesIn(elements, MAX_PAGE_VALUES)] };
}

/** The row, card or option that an element stands for, going by the texts that a step points at. @param {Element} el @param {string[]} texts @returns {Element} */
function recordAround(el, texts) {
  const line = [el, ...ancestorsOf(el)];
  const end = line.findIndex(node => node.matches(BEYOND_ROWS));
  const says = (/** @type {Element} */ node) => texts.every(text => [node, ...cellsFromAbove(node)].some(part => squeeze(part.textContent).includes(squeeze(text))));
  const around = line.slice(0, Math.max(end, 1)).filter(node => node.textContent.length < MAX_ROW_VALUES / 8 && says(node));
  const rows = around.filter(node => node.matches(`${ROWS}, [role=option], label`));
  const isOneOfSeveral = (/** @type {Element} */ node) => [node.previousElementSibling, node.nextElementSibling].some(other => other?.localName === node.localName);
  return rows.find(isOneOfSeveral)
    ?? rows.find(node => node.matches('tr, [role=row]') && node.querySelectorAll(FORM_FIELDS).length <= MOST_FIELDS_IN_ROW)
    ?? rows.find(node => !node.matches('label'))
    ?? around.find(node => hasTwin(node) && !node.matches(CELLS))
    ?? around[0] ?? el;
}

/**
 * The values of the row that a step points at, and of the rows like it.
 * @param {number} handle @param {string[]} texts @param {string} label the option that the step chooses, if it does
 */
function rowValues(handle, texts, label) {
  const el = elementOf(handle);
  if (!el) return {};
  const place = { handle, form: formAround(el), option: closest(el, '[role=option], [role=listbox], [role=menuitemradio], [role=menuitemcheckbox], label') !== null };
  if (el instanceof HTMLSelectElement) {
    return { ...place, own: [...el.options].filter(option => squeeze(option.label) === squeeze(label)).map(({ value }) => ({ name: el.name || el.id, value })) };
  }
  const row = recordAround(openedBy.get(el) ?? el, texts);
  const others = childElementsOf(row.parentElement).filter(other => other !== row && other.localName === row.localName && !isHeaderRow(other));
  // A row that is built otherwise, such as a heading or a total, says nothing of what all records share.
  const alike = others.filter(other => other.childElementCount === row.childElementCount).slice(0, MAX_COMPARED_ROWS);
  const valuesOf = (/** @type {Element} */ root) => valuesIn([root, ...root.querySelectorAll('*')], MAX_ROW_VALUES);
  return {
    ...place, ticked: el instanceof HTMLInputElement && el.type === 'checkbox' ? el.value.toWellFormed() : '',
    self: valuesIn([el, closest(el, 'form') ?? el], MAX_ROW_VALUES), own: valuesOf(row), others: alike.map(valuesOf),
    controls: fieldsIn(row).map(handleOf), otherControls: others.flatMap(fieldsIn).slice(0, MAX_HELD_FIELDS).map(handleOf),
  };
}

Object.assign(calls, { holdings, rowValues });
