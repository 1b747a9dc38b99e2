// The page's text as chunks. A chunk is what one element says in its own words, so "Bob <b>Junior</b>" is one chunk and never "Bob".

/** @typedef {{owner: Element, text: string, control: Element | null}} Chunk */

/** The visible chunks inside an element, in order. @type {(el: Element) => Chunk[]} */
const chunksOf = remembered(el => {
  const chunks = [];
  if (rendered(el)) collectChunks(el, isControl(el) ? el : null, chunks);
  return chunks;
});

/** @param {Element} el @param {Element | null} control @param {Chunk[]} chunks */
function collectChunks(el, control, chunks) {
  const children = [...childrenOf(el)];
  const speaks = children.some(node => node.nodeType === Node.TEXT_NODE && /\S/.test(node.data)) && styleOf(el).visibility === 'visible'
    && (el.localName !== 'details' || el.open);
  let text = '';
  const flush = () => {
    if ((text = squeeze(text))) chunks.push({ owner: el, text, control });
    text = '';
  };
  const visit = (/** @type {Iterable<Node>} */ nodes) => {
    for (const node of nodes) {
      if (node.nodeType === Node.TEXT_NODE && speaks) text += node.data;
      if (node.nodeType !== Node.ELEMENT_NODE || NEVER_TEXT.has(node.localName) || !rendered(node)) continue;
      const inner = isControl(node) ? node : control;
      if (speaks && inner === control && isInline(node) && styleOf(node).visibility === 'visible') {
        visit(childrenOf(node));
      } else {
        flush();
        collectChunks(node, inner, chunks);
      }
    }
  };
  visit(children);
  flush();
}

const pageChunks = () => (document.documentElement ? chunksOf(document.body ?? document.documentElement) : []);

/** @param {Element} el */
const textOf = el => chunksOf(el).map(chunk => chunk.text).join(' ');

/** A text with plain quotes and hyphens, which many sites turn into typographic ones. It keeps its length. @param {string} text */
const straighten = text => text.replace(/[‘’‚′]/g, "'").replace(/[“”„″]/g, '"').replace(/[‐‑–—]/g, '-');

/** Whether two texts are the same but for their kind of quotes and hyphens. @param {string} a @param {string} b */
const sameWording = (a, b) => a === b || a.length === b.length && straighten(a) === straighten(b);

/** A character that continues a word. Scripts written without spaces never do. */
const WORD = '[[\\p{L}\\p{N}\\p{M}_]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]]';

/** @type {(value: string) => RegExp} */
const wholeValue = remembered(value => {
  const edge = `(?!(?<=${WORD})${WORD})(?!(?<=\\d[.,:\\/\\-])\\d)(?!(?<=\\d)[.,:\\/\\-]\\d)`;
  return new RegExp(edge + [...value].map(c => `\\u{${c.codePointAt(0).toString(16)}}`).join('') + edge, 'v');
});

/** Whether a value stands in a text other than inside a longer word or number, as skill.ContainsWhole decides. @param {string} text @param {string} value */
const mentions = (text, value) => text.includes(value) && wholeValue(value).test(text);

/** Whether an element is one of several that are built alike, such as tiles. Its neighbours' words are then their own. @type {(el: Element) => boolean} */
const isTile = remembered(el => el.childElementCount > 1 && !el.matches(CELLS) && [el.previousElementSibling, el.nextElementSibling].some(other => other
  && kindOf(other) === kindOf(el) && other.childElementCount === el.childElementCount && childElementsOf(el).every((child, i) => kindOf(child) === kindOf(childElementsOf(other)[i]))));

/** The label under a tile's leading value. @param {Element} tile @param {Element} el */
function captionIn(tile, el) {
  const caption = chunksOf(tile).find(chunk => !holds(el, chunk.owner) && !chunk.control && /\p{L}/u.test(chunk.text));
  return caption && caption.text.length <= 80 ? caption.text : '';
}

/** Whether a field is kept out of sight, because the page draws a control of its own after it. @param {Element} el */
const isReplacedField = el => el.matches('select, textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file])') && (!hasBox(el) || keptFromSight(el));

/** The text just before an element, which labels it if nothing else does. @type {(el: Element) => {text: string, firm: boolean, isLabel?: boolean}} */
const textBefore = remembered(el => {
  for (let node = el, climbed = 0; node && climbed < 4; node = parentOf(node), climbed++) {
    // What follows a custom list in its tile is more likely what has been chosen in it.
    if (isTile(node)) return { text: el.matches('[role=combobox]:first-child') ? '' : captionIn(node, el), firm: false };
    for (let before = node.previousSibling; before; before = before.previousSibling) {
      if (before instanceof Element && isReplacedField(before)) {
        if (labelsOf(before).length) return { text: nameOf(before).replace(/\s*[:：]$/, ''), firm: true, isLabel: true };
        continue;
      }
      if (before.nodeType === Node.ELEMENT_NODE && (isControl(before) || before.querySelector('input:not([type=hidden]), select, textarea, [role=combobox], [role=textbox]'))) return { text: '', firm: false };
      const text = before.nodeType === Node.TEXT_NODE ? squeeze(before.data)
        : before.nodeType === Node.ELEMENT_NODE && !NEVER_TEXT.has(before.localName) ? chunksOf(before).at(-1)?.text : '';
      if (!text || !/[\p{L}\p{N}]/u.test(text)) continue;
      const firm = /[:：]$/.test(text) || before.nodeType === Node.ELEMENT_NODE && before.matches('dt, th, label, legend');
      return { text: text.length > 80 ? '' : text.replace(/\s*[:：]$/, ''), firm, isLabel: before.localName === 'label' };
    }
    if (node.matches('tr, li')) break;
  }
  return { text: '', firm: false };
});

const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

/** The nearest heading before an element. @type {(el: Element) => Element | null} */
const headingOver = remembered(el => {
  for (let before = el.previousElementSibling; before; before = before.previousElementSibling) {
    // A heading deep inside an earlier sibling belongs to that sibling, unless the sibling is only a header.
    const heading = before.matches(HEADINGS) ? before : before.matches('header, hgroup, [class*=head], [class*=title]') ? before.querySelector(HEADINGS) : null;
    if (heading && visible(heading)) return heading;
  }
  const parent = parentOf(el);
  return parent && headingOver(parent);
});

/** @param {Element} el */
const headingBefore = el => (headingOver(el) ? clip(chunksOf(headingOver(el))[0]?.text ?? '', 200) : '');

/** Whether a person chose an id or a class. Generated ones change between builds. @param {string} name */
const stable = name => /^[a-z][\w-]*$/i.test(name) && !/\d{3}|\d[a-z]+\d|[-_]\d+$|^(?:css|sc|jsx|ember|radix|mui|headlessui|react)[-_\d]|__\w{5}$/i.test(name);

const STATE_CLASS = /^(?:is-|has-|js-|ng-)|active|selected|open|hover|focus|current|disabled|visible|hidden|show|odd|even|first|last|loading/;

/** @param {Element} el */
const stableClasses = el => [...el.classList].filter(name => stable(name) && !STATE_CLASS.test(name));

/** The kind of an element, for telling which others play the same part. @type {(el: Element) => string} */
const kindOf = remembered(el => [el.localName, ...stableClasses(el).slice(0, 1)].join('.'));
