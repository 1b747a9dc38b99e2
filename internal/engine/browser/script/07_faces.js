// The face of a field: the box that a person takes for the field, where a page draws it around an input that is tiny, hidden or covered.

const FIELDS = 'input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea, '
  + '[role=combobox], [role=switch], [role=checkbox], [role=radio], [role=slider], [role=spinbutton], [aria-haspopup=listbox]';
const DROP_DOWNS = '[role=combobox]:not(select), [aria-haspopup=listbox]';
const OPTIONS = '[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]';
/** How many wrappers may lie between a field and its face. */
const FACE_DEPTH = 6;

/** An element and its nearest ancestors, short of the parts that a page is made of. @param {Element} el @returns {Element[]} */
function withWrappers(el) {
  const line = [el, ...ancestorsOf(el).slice(0, FACE_DEPTH)];
  const end = line.findIndex(node => node !== el && node.matches(`${BEYOND_ROWS}, form, tr, [role=row]`));
  return end < 0 ? line : line.slice(0, end);
}

/** The fields that a person can use in an element. One that lies in another, or only carries its value, does not count. @param {Element} part */
function usedFieldsIn(part) {
  const fields = [...part.querySelectorAll(FIELDS)].filter(field => rendered(field) && !isCarrier(field) && !closest(field, OPTIONS));
  return fields.filter(field => !fields.some(outer => outer !== field && holds(outer, field)));
}

/** Whether a field is kept from everybody, and only sends what a widget has chosen. @param {Element} field */
const isCarrier = field => !field.matches(TICKS) && (field.ariaHidden === 'true' || field.localName === 'select' && (!hasBox(field) || keptFromSight(field)));

/** @param {Element} el */
function isDrawnAsBox(el) {
  const style = styleOf(el);
  const outlined = parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== 'none';
  return outlined || style.backgroundColor !== 'rgba(0, 0, 0, 0)' || ['pointer', 'text'].includes(style.cursor);
}

/** Whether a box is out of sight, so that something else must show its state. @param {Element} box */
function isTucked(box) {
  const LEAST_WIDTH = 4;
  return box.getBoundingClientRect().width < LEAST_WIDTH || styleOf(box).opacity === '0' || keptFromSight(box) || styleOf(box).zIndex.startsWith('-');
}

/** The outermost wrapper that is drawn as this field and nothing else, or null. @type {(field: Element) => Element | null} */
const faceOf = remembered(field => {
  const ticks = field.matches(TICKS);
  const [widest, tallest] = ticks ? [160, 64] : [Infinity, 160];
  if (!field.matches(FIELDS) || field.localName === 'select' || ticks && !isTucked(field)) return null;
  const own = field.getBoundingClientRect();
  let face = null;
  for (const wrapper of withWrappers(field).slice(1).filter(hasBox)) {
    const box = wrapper.getBoundingClientRect();
    const holdsMore = usedFieldsIn(wrapper).some(other => !holds(other, field)) || wrapper.querySelector(`a[href], ${HEADINGS}`) !== null;
    if (holdsMore || box.width > widest || box.height > tallest || wrapper.matches(CELLS)) break;
    if (ticks) return wrapper;
    // Around a field's box come its label and its help, which make the wrapper much taller.
    const PADDING = 12;
    if (box.height > (face?.getBoundingClientRect().height ?? (isDrawnAsBox(field) && hasOutline(field) ? own.height : Infinity)) + PADDING) break;
    if (isDrawnAsBox(wrapper) && (hasOutline(wrapper) || !face || styleOf(wrapper).cursor === styleOf(face).cursor)) face = wrapper;
    if (hasOutline(wrapper)) break;
  }
  return hasOutline(field) && !field.matches(TICKS) ? null : face;
});

/** @param {Element} el */
const hasOutline = el => parseFloat(styleOf(el).borderLeftWidth) > 0 && parseFloat(styleOf(el).borderBottomWidth) > 0 || styleOf(el).boxShadow.includes('inset');

/**
 * Whether a press on a part of a field's face is a press on the field. A button, a chip's cross and an icon that clears do something of their own.
 * @param {Element} part @param {Element} field
 */
function pressesField(part, field) {
  const face = faceOf(field);
  if (!face || !holds(face, part)) return false;
  const between = [part, ...ancestorsOf(part)].filter(node => holds(face, node) && !holds(node, field));
  if (between.some(node => isControl(node) || node.matches(OPTIONS))) return false;
  if (field.matches(TICKS)) return true;
  const isIcon = (/** @type {Element} */ node) => node.matches(PICTURES) && styleOf(node).pointerEvents !== 'none';
  return !between.some(node => looksClickable(node) || isIcon(node) || !liesWithin(node, face));
}

/** Whether an element is drawn inside another's box, which a list that drops down from it is not. @param {Element} el @param {Element} outer */
function liesWithin(el, outer) {
  const box = el.getBoundingClientRect(), around = outer.getBoundingClientRect(), middle = box.top + box.height / 2;
  return box.height === 0 || middle >= around.top && middle <= around.bottom;
}

/** The field whose face, or whose bare wrapper, an element is part of, or null. @param {Element} el @returns {Element | null} */
function fieldBehind(el) {
  const fields = withWrappers(el).map(usedFieldsIn).find(found => found.length) ?? [];
  const field = fields.length === 1 ? fields[0] : null, face = field && faceOf(field);
  if (!field || !face) return null;
  const onlyWraps = holds(el, face) && textOf(el) === textOf(face) && ![...el.querySelectorAll('a, button')].some(control => !holds(face, control));
  return onlyWraps || pressesField(el, field) ? field : null;
}
