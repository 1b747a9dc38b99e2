// Fields: preparing to type, choosing, uploading, and reading what an element holds.

/** @param {Element} el */
function announceChange(el) {
  el.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  el.dispatchEvent(new Event('change', { bubbles: true }));
}

function focused() {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
}

/** @param {number} handle @returns {'gone' | 'focused' | 'unfocusable'} */
function focus(handle) {
  const el = elementOf(handle);
  el?.focus({ preventScroll: true });
  return !el?.isConnected ? 'gone' : holds(el, focused()) ? 'focused' : 'unfocusable';
}

/** Chooses the one option with exactly this label. @param {number} handle @param {string} label @param {boolean} [byValue] an option's value counts first */
function choose(handle, label, byValue) {
  const el = elementOf(handle);
  if (el?.localName !== 'select') return { outcome: el ? 'custom' : 'gone' };
  const open = [...el.options].filter(option => !option.matches(':disabled')), valued = open.filter(option => byValue && option.value === label);
  const matching = valued.length ? valued : open.filter(option => squeeze(option.label) === squeeze(label));
  if (new Set(matching.map(option => option.value)).size !== 1) {
    return { outcome: matching.length ? 'ambiguous' : 'missing', options: [...el.options].slice(0, 30).map(option => clip(squeeze(option.label), 80)) };
  }
  el.focus({ preventScroll: true });
  matching[0].selected = true;
  announceChange(el);
  return { outcome: 'chosen', label: squeeze(matching[0].label) };
}

/** The one visible option of a custom list that has exactly this label, or 0. @param {number} handle @param {string} label */
function option(handle, label) {
  const list = elementOf(handle), name = squeeze(label);
  let found = queryAll('[role]').filter(el => OPTION_ROLES.has(roleOf(el)) && visible(el) && nameOf(el) === name);
  // Some lists make their options from links.
  if (!found.length && list) found = [...list.querySelectorAll('a, button')].filter(el => visible(el) && nameOf(el) === name && hasTwin(el));
  if (!found.length) found = saying(name).filter(el => visible(el) && (hasTwin(el) || el.matches('li, li *')) && !closest(el, TABLES));
  const owner = list && (referredTo(list, list.getAttribute('aria-controls') ?? '') ?? parentOf(list));
  if (found.length > 1 && owner) found = found.filter(el => holds(owner, el));
  return found.length === 1 ? handleOf(found[0]) : 0;
}

/** Gives a file field a file from memory, so that the file never lies on a disk. @param {number} handle @param {string} name @param {string} type @param {string} base64 */
function attach(handle, name, type, base64) {
  const el = handles[handle - 1]?.deref(); // a page may open a chooser from a field that it never shows
  if (!el?.matches('input[type=file]')) return false;
  const transfer = new DataTransfer(), bytes = atob(base64);
  transfer.items.add(new File([Uint8Array.from({ length: bytes.length }, (_, i) => bytes.charCodeAt(i))], name, { type }));
  el.files = transfer.files;
  announceChange(el);
  return true;
}

/** @param {Element} el */
function valueOf(el) {
  if (el.localName === 'select') return [...el.selectedOptions].map(option => squeeze(option.label)).join(', ');
  if (el.matches('input[type=file]')) return [...el.files].map(file => file.name).join(', ');
  if (el.matches('input, textarea')) return el.value;
  return el.editContext?.text ?? el.innerText ?? el.textContent;
}

/** An element's pressed, selected or checked state, or '' if it has none. @param {Element} el */
function toggleOf(el) {
  // A script that cancels the click and keeps the state itself leaves the input's own behind.
  if (el.matches(TICKS)) return el.matches('[role=switch][aria-checked]') ? el.ariaChecked : String(el.checked);
  return el.ariaChecked ?? el.ariaPressed ?? (roleOf(el) === 'tab' ? el.ariaSelected : null) ?? '';
}

/** How a control is drawn, and the words of its row or of what stands beside it. A switch that declares no state shows it so. @param {Element} el */
function looksOf(el) {
  const MOST_PARTS = 80;
  if (el.matches('textarea, select, input:not([type=button], [type=submit], [type=image])')) return [];
  const isSmall = (/** @type {Element} */ node) => node.querySelectorAll('*').length <= MOST_PARTS;
  if (!isSmall(el)) return [];
  const drawn = [el.parentElement ?? el, el, ...el.querySelectorAll('*')].flatMap((part, i) =>
    ['class', 'src', 'alt', 'title', 'aria-label', 'data-state'].map(name => `${i} ${name}=${part.getAttribute(name) ?? ''}`));
  const around = closest(el, ROWS) ?? ancestorsOf(el).find(node => squeeze(node.textContent) !== squeeze(el.textContent)) ?? el;
  // A count goes on rising, and is no state to come back to.
  const words = chunksOf(isSmall(around) ? around : el).map(chunk => chunk.text).filter(text => !/\d/.test(text));
  return [...drawn, ...words].map(look => clip(look, 200).toWellFormed());
}

/** @param {number} handle */
function inspect(handle) {
  const el = elementOf(handle);
  if (!el) return { gone: true };
  return {
    hidden: !usable(el), focused: el === focused(), value: valueOf(el), toggle: toggleOf(el), origin, asks: questionAround(el), around: clip(wordsAround(el), 500),
    looks: looksOf(el),
    chosen: el.localName === 'select' ? [...el.selectedOptions].map(option => squeeze(option.label)) : undefined,
    unfolded: el.matches('details[open] > summary, [aria-expanded=true]:not([aria-haspopup])') && roleOf(el) === 'button',
    downloads: el.matches('a[href][download]'), radio: roleOf(el) === 'radio', singleLine: el.localName === 'input',
    signsIn: el.localName === 'input' && (/username|one-time-code/.test(el.autocomplete) || [...(el.form ?? document).querySelectorAll('[type=password]')].some(visible)),
    field: {
      type: el.localName === 'input' ? el.type : '', inputMode: el.inputMode,
      min: el.getAttribute('min') ?? el.getAttribute('aria-valuemin') ?? '', max: el.getAttribute('max') ?? el.getAttribute('aria-valuemax') ?? '',
      invalid: el.matches('[aria-invalid=true]') || !el.form?.noValidate && el.matches(':invalid'),
    },
    boxes: boxesFrom(el).map(valueOf),
    concealed: el.type === 'password' || !['none', undefined].includes(styleOf(el).webkitTextSecurity),
  };
}

/** Scrolls an element, or else the page or its largest scrolling part. @param {number} handle @param {number} left @param {number} top */
function scroll(handle, left, top) {
  const scrolls = (/** @type {Element} */ el) => (top ? el.scrollHeight > el.clientHeight + 1 : el.scrollWidth > el.clientWidth + 1)
    && (el === document.scrollingElement || /auto|scroll/.test(styleOf(el).overflow));
  const given = elementOf(handle), page = document.scrollingElement;
  const area = (/** @type {Element} */ el) => el.clientWidth * el.clientHeight;
  const pane = given ? [given, ...ancestorsOf(given)].find(scrolls) : page && scrolls(page) ? page : queryAll('*').filter(scrolls).sort((a, b) => area(b) - area(a))[0];
  pane?.scrollBy({ left, top, behavior: 'instant' });
  return nextFrame();
}

/** Resolves once a frame has been drawn, or shortly if the page draws none. */
const nextFrame = () => new Promise(resolve => {
  requestAnimationFrame(() => setTimeout(resolve));
  setTimeout(resolve, 100);
});

Object.assign(calls, { focus, choose, option, attach, inspect, scroll, nextFrame });
