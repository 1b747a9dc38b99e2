// What a cell or an item says to a person: its words once, a control's value, or the name of an icon that stands alone.

/**
 * A piece of text. `unseen` is the wrapper that keeps it for screen readers only, and `unheard` the one that keeps it from them.
 * @typedef {{text: string, owner: Element, unseen: Element | null, unheard: Element | null, field?: boolean}} Word
 */

const BOXES = 'input:is([type=checkbox], [type=radio]), [role=checkbox], [role=switch], [role=radio]';
const VALUED = 'input, select, textarea, progress, meter';
const PICTURES = 'img, svg, i, [role=img]';

/** Whether an element is drawn where no eye can see it. @param {Element} el */
function keptFromSight(el) {
  if (!['absolute', 'fixed'].includes(styleOf(el).position)) return false;
  const box = rectOf(el), clipped = /^rect\((?:[01]px,? ?){4}\)$/.test(styleOf(el).clip) || /^inset\((?:50|100)%\)$/.test(styleOf(el).clipPath);
  return clipped || box.width <= 1 && box.height <= 1 && styleOf(el).overflow !== 'visible' || box.right + scrollX < -500;
}

/** @param {Element} el */
function fieldValue(el) {
  if (el instanceof HTMLProgressElement || el instanceof HTMLMeterElement) return String(el.value);
  return el.matches(`${BOXES}, [type=password], [type=image]`) ? '' : valueOf(el);
}

/** The pieces of text in an element, in order, with a space wherever a person sees a break. @type {(el: Element) => Word[]} */
const piecesIn = remembered(el => {
  /** @type {Word[]} */
  const pieces = [];
  /** @param {Element} owner @param {Element | null} unseen @param {Element | null} unheard */
  const visit = (owner, unseen, unheard) => {
    const shown = styleOf(owner).visibility === 'visible';
    if (owner.matches(VALUED)) pieces.push({ text: shown ? ` ${fieldValue(owner)} ` : '', owner, unseen, unheard, field: true });
    if (owner.matches(VALUED) || NEVER_TEXT.has(owner.localName)) return;
    for (const node of childrenOf(owner)) {
      if (node instanceof Text && shown) pieces.push({ text: node.data, owner, unseen, unheard });
      if (!(node instanceof Element) || !rendered(node)) continue;
      const apart = !styleOf(node).display.startsWith('inline') && styleOf(node).display !== 'contents' || node.localName === 'br';
      const gap = { text: apart ? ' ' : '', owner, unseen, unheard };
      const hidden = unseen ?? (keptFromSight(node) ? node : null);
      if (hidden === unseen) pieces.push(gap);
      visit(node, hidden, unheard ?? (node.ariaHidden === 'true' ? node : null));
      if (hidden === unseen) pieces.push(gap);
    }
  };
  visit(el, null, null);
  return pieces;
});

/** @param {Element} el */
const wordsIn = el => piecesIn(el).filter(piece => /\S/.test(piece.text));

/** Leaves one copy of what is there both for the eye and for screen readers. The latter's is kept, since it is spelled out. @param {Word[]} pieces */
function onceEach(pieces) {
  const worded = pieces.filter(piece => /\S/.test(piece.text));
  const beside = (/** @type {Element | null} */ a, /** @type {Element | null} */ b) => a !== null && b !== null && a !== b && a.parentNode === b.parentNode;
  const replaced = (/** @type {Word} */ piece) => worded.some(other => !other.unheard && beside(piece.unheard, other.unseen));
  const replaces = (/** @type {Word} */ piece) => worded.some(other => !other.unseen && beside(piece.unseen, other.unheard) && /[\p{L}\p{N}]/u.test(other.text));
  const kept = pieces.filter(piece => (piece.unseen ? !piece.unheard && replaces(piece) : !replaced(piece)));
  return kept.some(piece => /\S/.test(piece.text)) ? kept : pieces.filter(piece => piece.unseen);
}

/** A piece in the case in which it is drawn. @param {Word} piece */
function asDrawn({ text, owner, field }) {
  const transform = field ? 'none' : styleOf(owner).textTransform;
  if (transform === 'capitalize') return text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, letter => letter.toUpperCase());
  return transform === 'uppercase' ? text.toUpperCase() : transform === 'lowercase' ? text.toLowerCase() : text;
}

/** The names of the icons in an element. @param {Element} el */
function iconNames(el) {
  const nameOfIcon = (/** @type {Element} */ part) => labelledName(part) || part.getAttribute('alt') || part.getAttribute('title') || part.querySelector(':scope > title')?.textContent || '';
  const named = [...el.querySelectorAll('*')].filter(part => rendered(part) && !part.matches(`${VALUED}, ${BOXES}, label`) && nameOfIcon(part));
  const outermost = named.filter(part => !named.some(other => other !== part && other.contains(part)));
  return squeeze(outermost.map(nameOfIcon).join(' '));
}

/** What tells an icon without a name from another: the sign that a style draws, or what its picture is called. @param {Element} el */
function namelessIcon(el) {
  if (el.querySelector(CONTROLS) && [...el.querySelectorAll(CONTROLS)].some(isControl)) return '';
  const drawn = [...el.querySelectorAll('*')].filter(rendered).map(part => /^"(.+)"$/.exec(getComputedStyle(part, '::before').content)?.[1] ?? '');
  return drawn.find(sign => /[\p{S}\p{L}\p{N}]/u.test(sign)) ?? (el.querySelector(PICTURES) ? iconOf(el).replace(/^shape .*/, '') : '');
}

/** The words of an element, or the names of its icons if it has no other words. @param {Element} el @param {Word[]} pieces @param {(piece: Word) => string} spell */
function wordsOrIcons(el, pieces, spell) {
  const kept = onceEach(pieces), text = squeeze(kept.map(spell).join(''));
  // An icon font draws a word as a picture, and a page hides that word from screen readers.
  const isPicture = (/** @type {Word} */ piece) => piece.unheard !== null || holds(el, closest(piece.owner, '[role=img]'));
  const hasWords = kept.some(piece => /[\p{L}\p{N}]/u.test(piece.text) && !isPicture(piece));
  const hasFigures = /\d/.test(text);
  return hasWords || hasFigures ? text : iconNames(el) || text;
}

/** What the boxes in a cell come to: true or false for one, and the ticked ones' names for several. @param {Element[]} boxes */
function boxesValue(boxes) {
  const ticked = boxes.filter(box => toggleOf(box) === 'true');
  if (boxes.length === 1) return toggleOf(boxes[0]) || 'false';
  return boxes.every(box => nameOf(box)) ? ticked.map(box => nameOf(box)).join(', ') : boxes.map(box => toggleOf(box) || 'false').join(', ');
}

/** A text that the page has cut short, made whole from its tooltip. @param {Element} el @param {string} text */
function uncut(el, text) {
  const start = /^(.+?)\s*(?:…|\.\.\.)$/.exec(text)?.[1];
  const tips = start ? [el, ...el.querySelectorAll('[title]')].map(part => squeeze(part.getAttribute('title'))) : [];
  return tips.find(tip => start && tip.startsWith(start) && tip.length > start.length) ?? text;
}

/** @param {Element} el @param {boolean} namesRow whether its words say whose row it is, so that they matter more than a box beside them */
function meaningOf(el, namesRow) {
  const pieces = piecesIn(el);
  if (!el.childElementCount && !el.shadowRoot && !el.matches(BOXES)) return uncut(el, squeeze(pieces.map(asDrawn).join('')));
  const boxes = [el, ...el.querySelectorAll(BOXES)].filter(box => box.matches(BOXES) && (visible(box) || rendered(box)) && !box.querySelector(BOXES));
  const seen = wordsIn(el).filter(word => !word.unseen && /[\p{L}\p{N}]/u.test(word.text));
  const labelsBox = (/** @type {Word} */ word) => boxes.some(box => [box, ...labelsOf(box)].some(part => holds(part, word.owner)) || wordsAfterTick(box) === squeeze(word.text));
  if (boxes.length && (!seen.length || !namesRow && seen.every(labelsBox))) return boxesValue(boxes);
  return uncut(el, wordsOrIcons(el, pieces, asDrawn)) || namelessIcon(el);
}

/** A header's words as they are written, whatever case a style gives them. @param {Element} cell */
const headingWords = cell => (cell.querySelector(BOXES) && wordsIn(cell).every(word => word.unseen) ? '' : wordsOrIcons(cell, piecesIn(cell).filter(piece => !piece.field), piece => piece.text));
