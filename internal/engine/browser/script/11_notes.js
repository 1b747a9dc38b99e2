// What a line of the outline says of its element besides a role and a name: its value and its state.

/** Whether the page draws a list itself. Its text then holds every option while it is open. @param {Element} el */
const isDrawnList = el => roleOf(el) === 'combobox' && !el.matches('input, select, textarea') && !(el instanceof HTMLElement && el.isContentEditable);

/** What a field shows as its value. @param {Element} el */
const shownValue = el => (isDrawnList(el) ? chunksOf(el)[0]?.text ?? '' : valueOf(el));

/** What tells an element without a name from others. @param {Element} el */
function markNotes(el) {
  const role = roleOf(el);
  if (FIELD_ROLES.has(role) && textBefore(el).text) return [`beside ${JSON.stringify(textBefore(el).text)}`];
  // A column says where an icon is, and not what it does.
  const marks = marksOf(el, role).filter(mark => (mark.by !== 'text' || !isDrawnList(el)) && (mark.by !== 'column' || FIELD_ROLES.has(role)));
  const telling = marks.find(mark => mark.by === 'action') ?? marks.find(mark => !mark.value.startsWith('shape ')) ?? marks[0];
  const shape = marks.find(mark => mark.by === 'shape' && mark !== telling);
  return [telling, shape].flatMap(mark => (mark ? `${mark.by}=${JSON.stringify(mark.value)}` : []));
}

/** @param {Element} el */
function fieldNotes(el) {
  const MOST_OPTIONS = 25;
  const notes = [], type = el instanceof HTMLInputElement ? el.type : '';
  if (type === 'password' || PICKERS.has(type)) notes.push(`type=${type}`);
  if (!toggleOf(el) && shownValue(el).trim()) notes.push(type === 'password' ? 'filled' : `value=${JSON.stringify(shownValue(el))}`);
  if (el instanceof HTMLSelectElement) {
    const more = el.length > MOST_OPTIONS ? ` and ${el.length - MOST_OPTIONS} more` : '';
    notes.push(`options=${JSON.stringify([...el.options].slice(0, MOST_OPTIONS).map(option => squeeze(option.label)))}${more}`);
  }
  if (el.matches('[required], [aria-required=true]')) notes.push('required');
  if (el.matches('[readonly], [aria-readonly=true]')) notes.push('read-only');
  return notes;
}

const CHOSEN_CLASS = /(?:^|[\s_-])(?:checked|selected|active|current)(?:\s|$)/;

/** Whether a class marks an element as the chosen one, or the item that holds nothing else. @param {Element} el */
function looksChosen(el) {
  const isMarked = (/** @type {Element} */ part) => CHOSEN_CLASS.test(part.getAttribute('class') ?? '');
  return isMarked(el) || el.parentElement?.localName === 'li' && el.parentElement.childElementCount === 1 && isMarked(el.parentElement);
}

/** Whether an element is ticked, pressed, selected or the current one. @param {Element} el */
function choiceNote(el) {
  if (el.ariaChecked === 'mixed' || el instanceof HTMLInputElement && el.indeterminate) return 'partly checked';
  if (el.matches(TICKS) || el.ariaChecked) return toggleOf(el) === 'true' ? 'checked' : 'unchecked';
  if (el.ariaPressed) return el.ariaPressed === 'true' ? 'pressed' : 'not pressed';
  if (el.ariaCurrent && el.ariaCurrent !== 'false') return 'current';
  if (el.ariaSelected) return el.ariaSelected === 'true' ? 'selected' : '';
  return looksChosen(el) && !FIELD_ROLES.has(roleOf(el)) ? 'selected' : '';
}

/** Spares most pages a look at every ancestor of every line. @type {() => boolean} */
const anyAriaDisabled = remembered(() => queryAll('[aria-disabled=true]').length > 0);

/** @param {Element} el */
function stateNotes(el) {
  const expanded = el.localName === 'summary' ? String(el.parentElement?.hasAttribute('open')) : el.ariaExpanded;
  return [choiceNote(el), expanded ? (expanded === 'true' ? 'expanded' : 'collapsed') : '', (anyAriaDisabled() || el.matches(':disabled, .disabled')) && isDisabled(el) ? 'disabled' : ''].filter(Boolean);
}

/** What else the agent needs to know of something that it can use. @param {Element} el @param {string} name */
function notesOn(el, name) {
  const href = el instanceof HTMLAnchorElement ? hrefOf(el) : '';
  const address = href && el instanceof HTMLAnchorElement ? [`href=${el.origin === origin ? href : el.href}`] : [];
  return [...(name ? [] : markNotes(el)), ...(FIELD_ROLES.has(roleOf(el)) ? fieldNotes(el) : []), ...stateNotes(el), ...address];
}
