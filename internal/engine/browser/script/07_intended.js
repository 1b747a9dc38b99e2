// Which control a person means by the element that they point at.

const EDITABLE = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';

/** The element that a finger on this one really uses. @param {Element} el @param {string} action @param {string[]} values */
function intended(el, action, values) {
  if (action === 'read' || el.localName === 'iframe') return el;
  const control = [el, ...ancestorsOf(el)].find(isControl);
  const labelled = fieldLabelledAt(el, action, control);
  if (labelled) return labelled;
  if (['fill', 'select', 'check', 'upload'].includes(action) && !el.matches(EDITABLE)) {
    const inside = [...(el.shadowRoot ?? el).querySelectorAll(action === 'upload' ? 'input[type=file]' : EDITABLE)].filter(usable);
    if (inside.length === 1 && !(action === 'select' && isControl(el))) return inside[0];
  }
  const editor = action === 'fill' && !control ? editorBehind(el) : null;
  if (editor) return editor;
  const behind = !control && ['click', 'select', 'check', 'press'].includes(action) ? fieldBehind(el) : null;
  if (behind) return behind;
  // Where a track is pressed decides the value, so it is not its handle.
  if (action === 'click' && !control && el.querySelector(SLIDERS) && !textOf(el)) return el;
  // Inside a custom list, the item is what was meant, and not the list.
  const item = control !== el && control && FIELD_ROLES.has(roleOf(control)) && !control.matches('[contenteditable]') && action === 'click' && hasTwin(el) && !isShownIn(el, control);
  if (control && !item && !(listedIcons.has(el) && hears(el, 'press'))) return control;
  // A component that only wraps a control is that control.
  const wrapped = [...el.shadowRoot?.querySelectorAll(CONTROLS) ?? []].filter(inner => isControl(inner) && visible(inner));
  if (wrapped.length === 1 && chunksOf(el).every(chunk => chunk.control === wrapped[0])) return wrapped[0];
  // A row's name is made of its parts' words, and does not find it again.
  if (targetName(el) && (!el.matches(ROWS) || saying(targetName(el)).includes(el))) return el;
  const chunks = chunksOf(el).filter(chunk => !chunk.control);
  const chunk = chunks.find(({ text }) => values.some(value => mentions(text, value))) ?? chunks[0];
  if (chunk) return action === 'click' && isOverlay(chunk.owner, el) ? el : chunk.owner;
  const only = [...el.querySelectorAll(CONTROLS)].filter(inner => isControl(inner) && visible(inner));
  if (only.length === 1) return only[0];
  return listedIcons.has(el) ? el : [el, ...ancestorsOf(el).slice(0, 3)].find(looksClickable) ?? closest(el, 'svg') ?? el;
}

/** The field whose label is pointed at, or a part of it. Only a box takes a click on all of its label. @param {Element} el @param {string} action @param {Element | undefined} control */
function fieldLabelledAt(el, action, control) {
  const label = /** @type {HTMLLabelElement | null} */ (closest(el, 'label'));
  if (!label?.control) return null;
  const ticksIt = action === 'click' && label.control.matches(TICKS) && (!control || holds(control, label));
  return el === label || action === 'check' || ticksIt ? label.control : null;
}

/** Whether a text lets the pointer through to another part of its widget, as a placeholder does. @param {Element} text @param {Element} widget */
function isOverlay(text, widget) {
  const { x, y } = middleOf(text), hit = styleOf(text).pointerEvents === 'none' ? elementAt(x, y) : null;
  return hit !== null && holds(widget, hit) && !holds(hit, text);
}

/** Whether an element is only a part of what a closed drop-down shows, such as its placeholder. @param {Element} el @param {Element} control */
const isShownIn = (el, control) => control.ariaExpanded === 'false' && liesWithin(el, control) && !el.matches(PICTURES) && !looksClickable(el);
