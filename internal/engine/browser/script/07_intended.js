// Which control a person means by the element that they point at.

const EDITABLE = 'input:not([type=hidden]), textarea, select, [contenteditable]:not([contenteditable=false])';

/** The element that a finger on this one really uses. @param {Element} el @param {string} action @param {string[]} values */
function intended(el, action, values) {
  if (action === 'read' || el.localName === 'iframe') return el;
  const control = [el, ...ancestorsOf(el)].find(isControl);
  const label = closest(el, 'label'), onlyLabels = label && (!control || holds(control, label));
  const labelled = el === label || action === 'check' || action === 'click' && onlyLabels ? /** @type {HTMLLabelElement | null} */ (label)?.control : null;
  if (labelled) return labelled;
  if (['fill', 'select', 'check', 'upload'].includes(action) && !el.matches(EDITABLE)) {
    const inside = [...(el.shadowRoot ?? el).querySelectorAll(action === 'upload' ? 'input[type=file]' : EDITABLE)].filter(usable);
    if (inside.length === 1 && !(action === 'select' && isControl(el))) return inside[0];
  }
  const behind = !control && ['click', 'select', 'check', 'press'].includes(action) ? fieldBehind(el) : null;
  if (behind) return behind;
  // Inside a custom list, the item is what was meant, and not the list.
  const item = control !== el && control && FIELD_ROLES.has(roleOf(control)) && !control.isContentEditable && action === 'click' && hasTwin(el) && !isShownIn(el, control);
  if (control && !item) return control;
  // A component that only wraps a control is that control.
  const wrapped = [...el.shadowRoot?.querySelectorAll(CONTROLS) ?? []].filter(inner => isControl(inner) && visible(inner));
  if (wrapped.length === 1 && chunksOf(el).every(chunk => chunk.control === wrapped[0])) return wrapped[0];
  if (targetName(el)) return el;
  const chunks = chunksOf(el).filter(chunk => !chunk.control);
  const chunk = chunks.find(({ text }) => values.some(value => mentions(text, value))) ?? chunks[0];
  if (chunk) return chunk.owner;
  const only = [...el.querySelectorAll(CONTROLS)].filter(inner => isControl(inner) && visible(inner));
  return only.length === 1 ? only[0] : [el, ...ancestorsOf(el).slice(0, 3)].find(looksClickable) ?? closest(el, 'svg') ?? el;
}

/** Whether an element is only a part of what a closed drop-down shows, such as its placeholder. @param {Element} el @param {Element} control */
const isShownIn = (el, control) => control.ariaExpanded === 'false' && liesWithin(el, control) && !el.matches(PICTURES) && !looksClickable(el);
