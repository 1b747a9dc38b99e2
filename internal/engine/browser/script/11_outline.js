// The page as the agent sees it: one line for each thing that can be used or read.

/** @typedef {{handle: number, role: string, name: string, notes: string[], depth: number}} Line */

const MAX_LINES = 20_000;
const MAX_SENTENCE = 240;

/** Whether the page draws a list itself. Its text then holds every option while it is open. @param {Element} el */
const isDrawnList = el => roleOf(el) === 'combobox' && !el.matches('input, select, textarea') && !el.isContentEditable;

/** What a field shows as its value. @param {Element} el */
const shownValue = el => (isDrawnList(el) ? chunksOf(el)[0]?.text ?? '' : valueOf(el));

/** What else the agent needs to know of a control. @param {Element} el */
function notesOn(el) {
  const role = roleOf(el), notes = [], toggle = toggleOf(el);
  if (FIELD_ROLES.has(role) && !nameOf(el) && textBefore(el).text) notes.push(`beside ${JSON.stringify(textBefore(el).text)}`);
  else if (!nameOf(el)) notes.push(...marksOf(el, role).slice(0, 1).filter(mark => mark.by !== 'text' || !isDrawnList(el)).map(mark => `${mark.by}=${JSON.stringify(mark.value)}`));
  if (el.localName === 'input' && (el.type === 'password' || PICKERS.has(el.type))) notes.push(`type=${el.type}`);
  if (toggle) notes.push(toggle === 'true' ? 'checked' : 'unchecked');
  else if (FIELD_ROLES.has(role) && shownValue(el).trim()) notes.push(el.type === 'password' ? 'filled' : `value=${JSON.stringify(shownValue(el))}`);
  else if (el.matches('[aria-selected=true], .checked, .is-checked')) notes.push('selected');
  if (el.localName === 'select') notes.push(`options=${JSON.stringify([...el.options].slice(0, 25).map(option => squeeze(option.label)))}${el.length > 25 ? ` and ${el.length - 25} more` : ''}`);
  if (role === 'link' && hrefOf(el)) notes.push(`href=${el.origin === origin ? hrefOf(el) : el.href}`);
  if (el.ariaExpanded) notes.push(el.ariaExpanded === 'true' ? 'expanded' : 'collapsed');
  if (el.required) notes.push('required');
  if (isDisabled(el)) notes.push('disabled');
  return notes;
}

/** Whether an element's words go on around links or badges, so that they only make sense together. @param {Element} el */
function isSentence(el) {
  const chunks = chunksOf(el);
  return chunks.filter(chunk => chunk.owner === el).length > 1 && textOf(el).length <= MAX_SENTENCE
    && chunks.every(chunk => !chunk.control || roleOf(chunk.control) === 'link');
}

/** The role of the line for an element's own words. @param {Element} el */
function textRole(el) {
  const notice = noticeAround(el), role = roleOf(el);
  if (notice) return noticeKind(notice) === 'notice' ? 'status' : 'alert';
  if (closest(el, HEADINGS)) return 'heading';
  if ([el, ...ancestorsOf(el).slice(0, 2)].some(looksClickable)) return 'clickable';
  return role === 'cell' || role === 'columnheader' ? role : 'text';
}

/** Whether an element is an icon to click, such as the one that opens a menu, whose items are hidden until then. @param {Element} el */
const isBareIcon = el => looksClickable(el) && visible(el) && !chunksOf(el).length
  && ![...(el.shadowRoot ?? el).querySelectorAll(`${CONTROLS}, iframe`)].some(inner => (isControl(inner) || inner.localName === 'iframe') && usable(inner));

/** @returns {{url: string, title: string, lines: Line[]}} */
function outline() {
  const lines = [], spoken = new Set(pageChunks().map(chunk => chunk.owner));
  const add = (/** @type {Element} */ el, /** @type {string} */ role, /** @type {string} */ name, /** @type {number} */ depth, notes = []) => {
    lines.push({ handle: handleOf(el), role, name, notes, depth });
  };
  /** The elements whose words are already on their list's line. @type {Set<Element>} */
  const said = new Set();
  /** Adds an element's own words and its children, in reading order. */
  const speak = (/** @type {Element} */ el, /** @type {number} */ depth) => {
    const chunks = chunksOf(el);
    let next = 0;
    const sayUpTo = (/** @type {number} */ end) => {
      for (; next < end; next++) if (chunks[next].owner === el) add(el, textRole(el), chunks[next].text, depth);
    };
    for (const child of childrenOf(el)) {
      let theirs = next;
      while (chunks[theirs]?.owner === el) theirs++;
      const speaks = () => theirs < chunks.length && holds(child, chunks[theirs].owner);
      while (speaks()) theirs++;
      // A child without words, such as a field, comes after the words that may label it.
      if (child.nodeType === Node.ELEMENT_NODE) sayUpTo(theirs);
      visit(child, depth);
    }
    sayUpTo(chunks.length);
  };
  const visit = (/** @type {Element} */ el, /** @type {number} */ depth) => {
    if (lines.length >= MAX_LINES || el.nodeType !== Node.ELEMENT_NODE || !rendered(el) && !el.matches('input')) return;
    const role = roleOf(el);
    if (role === 'iframe') return visible(el) && add(el, role, nameOf(el), depth);
    if (isControl(el)) {
      if (usable(el)) add(el, role, nameOf(el), depth, notesOn(el));
      if (isDrawnList(el) && chunksOf(el).length) said.add(chunksOf(el)[0].owner);
      // A custom list or a menu button may hold its own options.
      if (el.matches('select, textarea') || el.isContentEditable || !FIELD_ROLES.has(role) && !el.querySelector(CONTROLS)) return;
    } else if (NEVER_TEXT.has(el.localName)) {
      return;
    } else if (el.matches(`${TABLES}, ${DIALOGS}, ${GROUPS}, tr, [role=row]`) && visible(el) || role === 'list' && !closest(el, 'nav') && el.children.length > 1) {
      add(el, el.matches(DIALOGS) ? 'dialog' : role, el.matches(DIALOGS) ? dialogName(el) : role === 'row' ? '' : nameOf(el), depth++);
    }
    const named = el.localName === 'label' && el.control && usable(el.control) || isControl(el) || said.has(el);
    if (spoken.has(el) && !named) {
      if (!isSentence(el)) return speak(el, depth);
      add(el, textRole(el), textOf(el), depth);
    } else if (!named && isBareIcon(el)) {
      return add(el, 'clickable', nameOf(el), depth, notesOn(el));
    }
    for (const child of childrenOf(el)) visit(child, depth);
  };
  // An open dialog comes first, because it is what a person would see.
  const dialogs = queryAll(DIALOGS).filter(dialog => visible(dialog) && !closest(parentOf(dialog), DIALOGS));
  for (const dialog of dialogs) visit(dialog, 0);
  const first = new Set(lines.map(line => line.handle)), count = lines.length;
  if (document.documentElement) visit(document.body ?? document.documentElement, 0);
  return { url: location.href, title: document.title, lines: lines.filter((line, i) => i < count || !first.has(line.handle)) };
}

Object.assign(calls, { outline });
