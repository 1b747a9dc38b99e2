// The page as the agent sees it: one line for each thing that can be used or read.

/** @typedef {{handle: number, role: string, name: string, notes: string[], depth: number}} Line */

const MAX_LINES = 20_000;

/** What else the agent needs to know of a control. @param {Element} el */
function notesOn(el) {
  const role = roleOf(el), notes = [], toggle = toggleOf(el);
  if (FIELD_ROLES.has(role) && !nameOf(el) && textBefore(el).text) notes.push(`beside ${JSON.stringify(textBefore(el).text)}`);
  else if (!nameOf(el)) notes.push(...marksOf(el, role).slice(0, 1).map(mark => `${mark.by}=${JSON.stringify(mark.value)}`));
  if (el.localName === 'input' && (el.type === 'password' || PICKERS.has(el.type))) notes.push(`type=${el.type}`);
  if (toggle) notes.push(toggle === 'true' ? 'checked' : 'unchecked');
  else if (FIELD_ROLES.has(role) && valueOf(el).trim()) notes.push(el.type === 'password' ? 'filled' : `value=${JSON.stringify(valueOf(el))}`);
  if (el.localName === 'select') notes.push(`options=${JSON.stringify([...el.options].slice(0, 25).map(option => squeeze(option.label)))}${el.length > 25 ? ` and ${el.length - 25} more` : ''}`);
  if (role === 'link' && hrefOf(el)) notes.push(`href=${el.origin === origin ? hrefOf(el) : el.href}`);
  if (el.ariaExpanded) notes.push(el.ariaExpanded === 'true' ? 'expanded' : 'collapsed');
  if (el.required) notes.push('required');
  if (isDisabled(el)) notes.push('disabled');
  return notes;
}

/** @returns {{url: string, title: string, lines: Line[]}} */
function outline() {
  const lines = [], spoken = Map.groupBy(pageChunks(), chunk => chunk.owner);
  const add = (/** @type {Element} */ el, /** @type {string} */ role, /** @type {string} */ name, /** @type {number} */ depth, notes = []) => {
    lines.push({ handle: handleOf(el), role, name, notes, depth });
  };
  const visit = (/** @type {Element} */ el, /** @type {number} */ depth) => {
    if (lines.length >= MAX_LINES || el.nodeType !== Node.ELEMENT_NODE || !rendered(el) && !el.matches('input')) return;
    const role = roleOf(el);
    if (role === 'iframe') return visible(el) && add(el, role, nameOf(el), depth);
    if (isControl(el)) {
      if (usable(el)) add(el, role, nameOf(el), depth, notesOn(el));
      // A custom list or a menu button may hold its own options.
      if (el.matches('select, textarea') || el.isContentEditable || !FIELD_ROLES.has(role) && !el.querySelector(CONTROLS)) return;
    } else if (NEVER_TEXT.has(el.localName)) {
      return;
    } else if (el.matches(`${TABLES}, ${DIALOGS}, ${GROUPS}, tr, [role=row]`) && visible(el) || role === 'list' && !closest(el, 'nav') && el.children.length > 1) {
      add(el, el.matches(DIALOGS) ? 'dialog' : role, el.matches(DIALOGS) ? dialogName(el) : role === 'row' ? '' : nameOf(el), depth++);
    }
    const named = el.localName === 'label' && el.control && usable(el.control) || isControl(el);
    if (spoken.has(el) && !named) {
      const notice = noticeAround(el), clickable = [el, ...ancestorsOf(el).slice(0, 2)].some(looksClickable);
      const kind = notice ? { notice: 'status', alert: 'alert', error: 'alert' }[noticeKind(notice)] : closest(el, HEADINGS) ? 'heading' : clickable ? 'clickable' : role === 'cell' || role === 'columnheader' ? role : 'text';
      add(el, kind, spoken.get(el).map(chunk => chunk.text).join(' … '), depth);
    } else if (!isControl(el) && !named && !el.textContent.trim() && looksClickable(el) && visible(el) && !el.querySelector(CONTROLS)) {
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
