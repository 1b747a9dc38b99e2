// Typing: putting the caret in a field, the keys that follow, and leaving the field again.

/** Inputs that take no typed text in a form that is the same in every locale. */
const PICKERS = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);

/** @typedef {HTMLInputElement & {editContext?: object}} TypedField What is typed into. Other elements lack some of an input's properties. */

/** @param {number} handle */
const typedField = handle => /** @type {TypedField | null} */ (elementOf(handle));
const focusedField = () => /** @type {TypedField | null} */ (focused());

/** @param {TypedField} el */
function isTypeable(el) {
  if (el.localName === 'input') return !['button', 'checkbox', 'radio', 'file'].includes(/** @type {Record<string, string>} */ (INPUT_ROLES)[el.type]);
  return Boolean(el.isContentEditable || el.editContext) || el.localName === 'textarea';
}

/** Whether an element is the tiny or clipped box through which an editor that draws its own text gets its keys. @param {Element} el */
function isEditorsInput(el) {
  const LEAST_WIDTH = 20;
  const isTiny = (/** @type {Element} */ box) => box.getBoundingClientRect().width < LEAST_WIDTH;
  const parent = parentOf(el);
  return el.localName === 'textarea' && (isTiny(el) || parent !== null && isTiny(parent) && styleOf(parent).overflow === 'hidden');
}

/** The input of the editor that has drawn an element, or null. @param {Element} el @returns {Element | null} */
function editorBehind(el) {
  const DEEPEST = 10;
  const fieldsIn = (/** @type {Element} */ box) => [...box.querySelectorAll(EDITABLE)].filter(usable);
  const editor = [el, ...ancestorsOf(el).slice(0, DEEPEST)].find(box => fieldsIn(box).length > 0);
  if (!editor || editor.matches('html, body, form')) return null;
  const fields = fieldsIn(editor);
  return fields.length === 1 && isEditorsInput(fields[0]) ? fields[0] : null;
}

/**
 * How a field takes text. An editor keeps its text elsewhere, and only its own shortcut selects it.
 * Rich text and a field with suggestions act on single keys, and never count them.
 * @param {TypedField} el @returns {'picker' | 'editor' | 'rich' | 'plain'}
 */
function fieldKind(el) {
  if (PICKERS.has(el.type)) return 'picker';
  if (el.editContext || isEditorsInput(el)) return 'editor';
  return el.isContentEditable || el.matches('[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both]') ? 'rich' : 'plain';
}

/** Focuses a field and selects what it holds, so that typing replaces it. @param {number} handle @param {boolean} watch notes what the page changes from now on */
function prepareTyping(handle, watch) {
  const el = typedField(handle);
  if (!el) return { state: 'gone' };
  if (!isTypeable(el)) return { state: 'unfocusable' };
  if (watch) watchTyping();
  const state = focus(handle), kind = fieldKind(el);
  if (state !== 'focused') return { state };
  if (el.isContentEditable) getSelection()?.selectAllChildren(el);
  else if (kind !== 'picker') el.select?.();
  return { state, kind, type: el.localName === 'input' ? el.type : '' };
}

/** @param {number} handle @param {string} value */
function setPicker(handle, value) {
  const el = typedField(handle);
  if (!el) return;
  el.value = value;
  announceChange(el);
}

/**
 * Puts all but the end of a text into a textarea at once, with the caret after it, and reports whether it did.
 * A field's length limit holds only for what is typed, so a text that is too long is left to the keyboard.
 * @param {number} handle @param {string} head
 */
function preloadLines(handle, head) {
  const el = elementOf(handle);
  if (!(el instanceof HTMLTextAreaElement) || el.readOnly || el.maxLength >= 0 && head.length >= el.maxLength) return false;
  el.setRangeText(head, 0, el.value.length, 'end');
  return true;
}

/** Pastes a text into rich text. An editor takes it in its own way, and a bare element gets the lines that typing would make. @param {number} handle @param {string} text */
async function pasteLines(handle, text) {
  const el = typedField(handle), clipboardData = new DataTransfer();
  if (!el?.isContentEditable) return false;
  clipboardData.setData('text/plain', text);
  await nextFrame(); // an editor hears of the selection only then
  if (el.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }))) {
    const keepsSpaces = /^(?:pre|pre-wrap|break-spaces)$/.test(styleOf(el).whiteSpace);
    const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const lines = (keepsSpaces ? escaped : escaped.replace(/^ | $| (?= )/gm, '&nbsp;')).split('\n');
    if (!document.execCommand('insertHTML', false, lines.map(line => `<div>${line || '<br>'}</div>`).join(''))) return false;
  }
  await nextFrame();
  return true;
}

/** @type {AbortController | undefined} */
let keyGuard;

/** Until endKeys, keys reach only this field, and the whole text is the only edit that they make. @param {number} handle @param {string} text */
function guardKeys(handle, text) {
  const el = typedField(handle);
  const swallow = (/** @type {Event} */ event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  endKeys();
  keyGuard = new AbortController();
  const options = { capture: true, signal: keyGuard.signal };
  addEventListener('beforeinput', event => event.isTrusted && event.data !== text && swallow(event), options);
  for (const type of ['keydown', 'keypress', 'keyup']) {
    addEventListener(type, event => event.isTrusted && focusedField() !== el && swallow(event), options);
  }
}

function endKeys() {
  keyGuard?.abort();
}

/** The most characters that one box of a code holds. */
const BOX_LENGTH = 6;

/** The field and the short ones that follow it in its group, as the boxes of a code do. @param {TypedField} el @returns {TypedField[]} */
function boxesFrom(el) {
  if (el.localName !== 'input' || el.value.length > BOX_LENGTH) return [];
  const alike = (/** @type {Element} */ group) => [...group.querySelectorAll('input')].filter(box => box.type === el.type && visible(box));
  const boxes = ancestorsOf(el).slice(0, 4).map(alike).find(found => found.length > 1) ?? [];
  return boxes.includes(el) && boxes.every(box => box.value.length <= BOX_LENGTH) ? boxes.slice(boxes.indexOf(el)) : [];
}

/** Resolves when the next key may come. A page may take a moment to move the caret on from a box that is full. @param {number} handle */
async function readyForKey(handle) {
  const PATIENCE_MS = 1000;
  const el = typedField(handle), box = focusedField(), began = performance.now();
  const boxes = el ? boxesFrom(el) : [];
  if (!box || !boxes.slice(0, -1).includes(box)) return;
  await nextFrame();
  while (focusedField() === box && box.value.length === box.maxLength && performance.now() - began < PATIENCE_MS) await nextFrame();
}

/** Whether the caret is still in a field, in its redrawn self, or in one of its boxes. @param {number} handle */
function hasCaret(handle) {
  const el = typedField(handle), active = focusedField();
  if (!active || !isTypeable(active)) return false;
  return !el || holds(el, active) || holds(active, el) || el.value?.length === el.maxLength && boxesFrom(el).includes(active);
}

/** @param {number} handle */
function leaveField(handle) {
  if (hasCaret(handle)) focusedField()?.blur();
}

/** The nodes that the page has changed, and those that it has added, since the caret was put in a field. */
let sinceTyping = { changed: /** @type {Set<Element>} */ (new Set()), added: /** @type {Set<Element>} */ (new Set()) };
/** @type {MutationObserver | undefined} */
let typingObserver;

function watchTyping() {
  const MOST_NODES = 10_000;
  typingObserver?.disconnect();
  sinceTyping = { changed: new Set(), added: new Set() };
  typingObserver = new MutationObserver((records, self) => {
    for (const record of records) {
      sinceTyping.changed.add(/** @type {Element} */ (record.target));
      for (const node of record.addedNodes) sinceTyping.added.add(/** @type {Element} */ (node));
    }
    if (sinceTyping.changed.size + sinceTyping.added.size > MOST_NODES) self.disconnect();
  });
  for (const root of roots()) typingObserver.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** How an element stands to the field that has the caret. @param {number} handle */
function besideCaret(handle) {
  const el = elementOf(handle), field = focused();
  if (!el) return {};
  // A part that holds the field, such as its form, changes with it and says nothing of the element.
  const apart = (/** @type {Element} */ node) => !holds(node, field);
  const within = [...sinceTyping.changed].some(node => apart(node) && (holds(el, node) || holds(node, el)));
  const link = /** @type {HTMLAnchorElement | null} */ (closest(el, 'a[href]'));
  return {
    answers: within || [...sinceTyping.added].some(node => apart(node) && holds(node, el)),
    isField: el === field,
    leadsAway: link !== null && /^https?:/.test(link.href) && link.href.split('#')[0] !== location.href.split('#')[0],
  };
}

Object.assign(calls, { guardKeys, endKeys, readyForKey, hasCaret, leaveField, besideCaret, prepareTyping, preloadLines, pasteLines, setPicker });
