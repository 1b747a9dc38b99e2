// The page as the agent sees it: one line for each thing that can be used or read.

/** @typedef {{handle: number, role: string, name: string, notes: string[], depth: number}} Line */

const MAX_LINES = 20_000;
const MAX_SENTENCE = 240;
/** A part that shows on hover is listed in full up to this many lines. */
const MAX_HOVER_LINES = 12;
/** What has more lines than this is a part of the page, and no card. */
const MAX_ITEM_LINES = 40;
const CONTAINERS = `${TABLES}, ${DIALOGS}, ${GROUPS}, tr, [role=row], ul, ol, [role=list]`;
const READ_ROLES = new Set(['text', 'heading', 'cell', 'columnheader', 'status', 'alert', 'img', 'item', 'list']);

/** Whether an element's words go on around links or badges, so that they only make sense together. @param {Element} el */
function isSentence(el) {
  const chunks = chunksOf(el);
  return chunks.filter(chunk => chunk.owner === el).length > 1 && textOf(el).length <= MAX_SENTENCE
    && chunks.every(chunk => !chunk.control || roleOf(chunk.control) === 'link');
}

/** What a click on an element's words would be a click on, or undefined. @param {Element} el */
function clickedThrough(el) {
  const parent = parentOf(el);
  return [el, parent, parent && parentOf(parent)].find(up => up && takesClick(up)) ?? undefined;
}

/** @type {(el: Element) => boolean} */
const isInHeading = remembered(el => {
  const parent = parentOf(el);
  return el.matches(HEADINGS) || parent !== null && isInHeading(parent);
});

/** The role of the line for an element's own words. @param {Element} el */
function textRole(el) {
  const notice = noticeAround(el), role = roleOf(el);
  if (notice) return noticeKind(notice) === 'notice' ? 'status' : 'alert';
  if (isInHeading(el)) return 'heading';
  if (clickedThrough(el)) return 'clickable';
  return role === 'cell' || role === 'columnheader' ? role : 'text';
}

/** Whether a piece of a text is set apart as a value, which a task may want to read by itself. @param {Element} el */
function isValueInText(el) {
  const LONGEST = 80;
  const isSetApart = el.matches('b, strong, code, time, output, data, [id], [data-testid], span[class]');
  return isSetApart && isInText(el) && textOf(el).length <= LONGEST && /[\p{L}\p{N}]/u.test(textOf(el)) && !closest(el, 'pre, label');
}

/** Whether an element may be one record of several: a list's item, a card, or a box that is built like the next. @param {Element} el */
function mayBeItem(el) {
  if (!el.firstElementChild || el.matches(`${CELLS}, tbody, p, label`)) return false;
  const isBuiltAlike = (/** @type {Element | null} */ other) => Boolean(other?.firstElementChild && el.firstElementChild
    && kindOf(other) === kindOf(el) && kindOf(other.firstElementChild) === kindOf(el.firstElementChild));
  return el.matches(ROWS) || looksLikeCard(el) || (isBuiltAlike(el.previousElementSibling) || isBuiltAlike(el.nextElementSibling)) && !isInline(el);
}

/** The role of the line that a container's content is indented under, or '' if it needs none. @param {Element} el */
function containerRole(el) {
  const role = roleOf(el);
  if (role === 'list') return !closest(el, 'nav') && el.children.length > 1 ? role : '';
  if (!visible(el) || el.matches('ul, ol') && !el.matches(`${DIALOGS}, ${GROUPS}, ${TABLES}, [role=row]`)) return '';
  return el.matches(DIALOGS) ? 'dialog' : role;
}

/** Makes the lines of one outline. */
class Outliner {
  /** @type {Line[]} */
  lines = [];
  /** The elements whose words are already on their list's line. @type {Set<Element>} */
  said = new Set();
  /** The elements that hold any of the page's texts. @type {Set<Element>} */
  worded = new Set();

  constructor() {
    for (const owner of chunkOwners()) {
      for (let el = /** @type {Element | null} */ (owner); el && !this.worded.has(el); el = parentOf(el)) this.worded.add(el);
    }
  }

  /** @param {Element} el @param {string} role @param {string} name @param {number} depth @param {string[]} notes */
  add(el, role, name, depth, notes = []) {
    this.lines.push({ handle: handleOf(el), role, name, notes, depth });
  }

  /** @param {Node} el @param {number} depth */
  visit(el, depth) {
    if (this.lines.length >= MAX_LINES || !(el instanceof Element)) return;
    if (isHidden(el) && (this.addHoverPart(el, depth) || !rendered(el) && !el.matches('input'))) return;
    if (el.localName === 'iframe') {
      if (visible(el)) this.add(el, 'iframe', nameOf(el), depth);
    } else if (isControl(el)) {
      this.addControl(el, depth);
    } else if (!NEVER_TEXT.has(el.localName)) {
      this.addPart(el, depth);
    }
  }

  /** @param {Element} el @param {number} depth */
  visitChildren(el, depth) {
    for (const child of childrenOf(el)) this.visit(child, depth);
  }

  /** @param {Element} el @param {number} depth */
  addControl(el, depth) {
    if (usable(el)) this.add(el, roleOf(el), nameOf(el), depth, notesOn(el, nameOf(el)));
    if (isDrawnList(el) && chunksOf(el).length) this.said.add(chunksOf(el)[0].owner);
    if (!el.firstElementChild && !el.shadowRoot || el.matches('select, textarea') || el instanceof HTMLElement && el.isContentEditable) return;
    // A custom list or a menu button may hold its own options, and a tab its own cross.
    if (FIELD_ROLES.has(roleOf(el)) || el.querySelector(CONTROLS)) return this.visitChildren(el, depth);
    if (el.localName === 'button' || !chunksOf(el).length) return;
    for (const part of el.querySelectorAll('*')) {
      if (hears(part, 'press') && !chunksOf(part).length && showsPicture(part) && visible(part)) this.addIcon(part, 'clickable', depth + 1);
    }
  }

  /** Adds an element that is no control, with all that it holds. @param {Element} el @param {number} depth */
  addPart(el, depth) {
    const role = el.matches(CONTAINERS) ? containerRole(el) : '';
    if (role) {
      this.add(el, role, role === 'dialog' ? dialogName(el) : role === 'row' ? '' : nameOf(el), depth, role === 'row' ? stateNotes(el) : []);
      return this.addContent(el, depth + 1);
    }
    const first = this.lines.length;
    this.addContent(el, depth);
    const count = this.lines.length - first;
    if (count > 1 && count <= MAX_ITEM_LINES && mayBeItem(el)) this.group(el, first, depth);
  }

  /** Indents the last lines under their item, if that tells what belongs together. @param {Element} el @param {number} first @param {number} depth */
  group(el, first, depth) {
    const inside = this.lines.slice(first), outermost = inside.filter(line => line.depth === depth);
    const isMarked = el.matches(ROWS) || looksLikeCard(el);
    const isRecord = inside.some(line => !READ_ROLES.has(line.role)) && inside.some(line => READ_ROLES.has(line.role) || ['link', 'clickable'].includes(line.role));
    if (outermost.length < 2 || !isMarked && (!isRecord || outermost.every(line => line.role === 'item'))) return;
    for (const line of inside) line.depth++;
    this.lines.splice(first, 0, { handle: handleOf(el), role: 'item', name: labelledName(el), notes: stateNotes(el), depth });
  }

  /** @param {Element} el @param {number} depth */
  addContent(el, depth) {
    if (el instanceof HTMLLabelElement && el.control && usable(el.control) || this.said.has(el)) return this.visitChildren(el, depth);
    if (chunkOwners().has(el)) {
      if (!isSentence(el)) return this.speak(el, depth);
      this.addText(el, textOf(el), depth);
    } else if (!this.worded.has(el) && (chunksOf(el).length ? this.addPiece(el, depth) : this.addPicture(el, depth))) {
      return;
    }
    this.visitChildren(el, depth);
  }

  /** Adds an element's own words and its children, in reading order. @param {Element} el @param {number} depth */
  speak(el, depth) {
    const chunks = chunksOf(el);
    let next = 0;
    const sayUpTo = (/** @type {number} */ end) => {
      for (; next < end; next++) if (chunks[next].owner === el) this.addText(el, chunks[next].text, depth);
    };
    for (const child of childrenOf(el)) {
      if (!(child instanceof Element)) continue;
      let theirs = next;
      while (chunks[theirs]?.owner === el) theirs++;
      while (theirs < chunks.length && holds(child, chunks[theirs].owner)) theirs++;
      // A child without words, such as a field, comes after the words that may label it.
      sayUpTo(theirs);
      this.visit(child, depth);
    }
    sayUpTo(chunks.length);
  }

  /** @param {Element} el @param {string} text @param {number} depth */
  addText(el, text, depth) {
    const role = textRole(el), clicked = role === 'clickable' || role === 'heading' ? clickedThrough(el) : undefined;
    const states = clicked && chunksOf(clicked).length === 1 ? stateNotes(clicked) : [];
    this.add(el, role, text, depth, clicked && role === 'heading' ? ['clickable', ...states] : states);
  }

  /** Adds a piece of a text that has its own line already, if it can be clicked or is a value. @param {Element} el @param {number} depth */
  addPiece(el, depth) {
    if (takesClick(el)) this.add(el, 'clickable', textOf(el), depth, stateNotes(el));
    else if (isValueInText(el) && ![...el.querySelectorAll('*')].some(inner => takesClick(inner) || isControl(inner))) this.add(el, 'text', textOf(el), depth + 1);
    else return false;
    return !el.querySelector(CONTROLS);
  }

  /** Adds an element without words, if it is one thing to click or a picture with a name. @param {Element} el @param {number} depth */
  addPicture(el, depth) {
    const role = takesClick(el) ? 'clickable' : mayTakeClick(el) ? 'icon' : el.matches('img, [role=img]') && nameOf(el) ? 'img' : '';
    if (!role || !visible(el) || hasClickableParts(el)) return false;
    this.addIcon(el, role, depth);
    return true;
  }

  /** @param {Element} el @param {string} role @param {number} depth */
  addIcon(el, role, depth) {
    const name = nameOf(el) || iconNames(el);
    listedIcons.add(el);
    this.add(el, role, name, depth, notesOn(el, name));
  }

  /** Adds what a hidden element offers once the pointer brings it up, and reports whether it is such a part. @param {Element} part @param {number} depth */
  addHoverPart(part, depth) {
    const host = hostOfHidden(part), clickable = host && visible(host) ? clickableWhenShown(part) : [];
    if (host && clickable.length > MAX_HOVER_LINES) {
      this.add(host, 'menu', '', depth, [`${clickable.length} items`, 'on-hover']);
      return true;
    }
    for (const el of clickable) {
      const named = el.querySelector('[aria-label], [title], [alt]');
      const name = labelledName(el) || squeeze(writtenIn(el)) || nameOf(el) || (named ? nameOf(named) : '');
      if (!squeeze(writtenIn(el))) listedIcons.add(el);
      this.add(el, isControl(el) ? roleOf(el) : 'clickable', name, depth, [...notesOn(el, name), 'on-hover']);
    }
    return clickable.length > 0;
  }
}

/** The address, the title and the lines, as JSON. The browser hands over a text many times faster than as many objects. */
function outline() {
  const outliner = new Outliner(), { lines } = outliner;
  // An open dialog comes first, because it is what a person would see.
  const dialogs = queryAll(DIALOGS).filter(dialog => visible(dialog) && !closest(parentOf(dialog), DIALOGS));
  for (const dialog of dialogs) outliner.visit(dialog, 0);
  const first = new Set(lines.map(line => line.handle)), count = lines.length;
  if (document.documentElement) outliner.visit(document.body ?? document.documentElement, 0);
  return JSON.stringify({ url: location.href, title: document.title, lines: lines.filter((line, i) => i < count || !first.has(line.handle)) });
}

Object.assign(calls, { outline });
