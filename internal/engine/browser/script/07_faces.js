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
  const inside = roots().length > 1 ? queryAll(FIELDS).filter(field => field !== part && holds(part, field)) : [...part.querySelectorAll(FIELDS)];
  const fields = inside.filter(field => rendered(field) && !isCarrier(field) && !closest(field, OPTIONS));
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

/** The wrappers that hold a field and nothing else, from the nearest. @param {Element} field @param {number} widest @param {number} tallest */
function soleWrappers(field, widest, tallest) {
  const wrappers = withWrappers(field).slice(1).filter(hasBox);
  const end = wrappers.findIndex(wrapper => {
    const box = wrapper.getBoundingClientRect();
    if (box.width > widest || box.height > tallest || wrapper.matches(CELLS)) return true;
    return usedFieldsIn(wrapper).some(other => !holds(other, field)) || wrapper.querySelector(`a[href], ${HEADINGS}`) !== null;
  });
  return end < 0 ? wrappers : wrappers.slice(0, end);
}

/** The track or the square that shows the state of a hidden box, or null. @param {Element} box */
function faceOfBox(box) {
  const WIDEST = 160, TALLEST = 64;
  const wrappers = isTucked(box) ? soleWrappers(box, WIDEST, TALLEST) : [];
  return wrappers.findLast(wrapper => !chunksOf(wrapper).length) ?? wrappers[0] ?? null;
}

/** The outermost wrapper that is drawn as this field and nothing else, or null. @type {(field: Element) => Element | null} */
const faceOf = remembered(field => {
  const TALLEST = 160, PADDING = 12;
  if (field.matches(TICKS)) return faceOfBox(field);
  if (!field.matches(FIELDS) || field.localName === 'select' || hasOutline(field)) return null;
  /** @type {Element | null} */
  let face = null;
  for (const wrapper of soleWrappers(field, Infinity, TALLEST)) {
    if (hasOutline(wrapper)) return face && wrapper.clientHeight > face.clientHeight + 2 * PADDING ? face : wrapper;
    // Around a field's box come its label and its help, which make the wrapper much taller.
    const isLikeFace = !face || styleOf(wrapper).cursor === styleOf(face).cursor && wrapper.clientHeight <= face.clientHeight + PADDING;
    if (isDrawnAsBox(wrapper) && isLikeFace) face = wrapper;
  }
  return face;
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
  if (!field || !face || field.matches(SLIDERS)) return null;
  const isOwnText = (/** @type {Chunk} */ chunk) => holds(face, chunk.owner) || !chunk.control && nameOf(field).includes(chunk.text);
  const hasOtherControl = [...el.querySelectorAll('a, button')].some(control => !holds(face, control));
  // A clickable card around a plain field does something of its own.
  const servesField = el === face || !looksClickable(el) || field.matches(`${TICKS}, ${DROP_DOWNS}`);
  const onlyWraps = holds(el, face) && chunksOf(el).every(isOwnText) && !hasOtherControl && servesField;
  return onlyWraps || pressesField(el, field) ? field : null;
}
