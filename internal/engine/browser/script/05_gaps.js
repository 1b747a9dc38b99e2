// Gaps: the places in a stored name where each record has a text of its own, as in "‹…›: Lamp flickers".
// skill/gap.go has the same three signs.

/** Any words, up to the punctuation that stands beside the gap. */
const ANY_WORDS = '‹…›';
/** A count, an id or an amount. */
const ANY_NUMBER = '‹#›';
/** A part that the page sets apart, such as a second line. At the end of a name it stands for any number of them. */
const OTHER_PART = '‹+›';
const GAP = /(‹[…#+]›)/;
const NUMBER = /\d+(?:[.,:/-]\d+)*/g;

/** @param {string} text */
const escapePattern = text => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll(' ', '\\s');

/** The punctuation that ends a text, with its spaces, as in "Job 7: " or "Job #". @param {string} text */
const delimiterEnding = text => /(?: [-|·•/>»] |[:,;)\]] |(?:^| )[#([<])$/.exec(straighten(text))?.[0] ?? '';

/** The punctuation that begins a text, as in " (3 open)". @param {string} text */
const delimiterStarting = text => /^(?: [-|·•/>»] |[:,;)\]] | [#([<])/.exec(straighten(text))?.[0] ?? '';

/** The source of a pattern for a text with gaps. Parts are joined by line breaks in what it is tried on. @param {string} template */
function patternSource(template) {
  const pieces = straighten(template).split(GAP);
  const source = pieces.map((piece, at) => {
    if (at % 2 === 0) return escapePattern(piece);
    if (piece !== ANY_WORDS) return piece;
    // A gap ends at its delimiter, or "Job 7: Printer: jam" would be the job "jam".
    const delimiters = [delimiterEnding(pieces[at - 1]), delimiterStarting(pieces[at + 1])].filter(Boolean);
    return `(?:${delimiters.map(delimiter => `(?!${escapePattern(delimiter)})`).join('')}.)*`;
  }).join('');
  return source
    .replace(/\\s‹\+›$/, '(?:\\n[^]*)?')
    .replaceAll(`${OTHER_PART}\\s`, '.+\\n')
    .replace(/\\s\\[([]‹#›(?:\\\+)?\\[)\]]$|\\s‹#›(?:\\\+)?$/, '(?:$&)?') // a count of none is seldom shown
    .replaceAll(ANY_NUMBER, NUMBER.source);
}

/** @type {(template: string) => RegExp} */
const patternOf = remembered(template => new RegExp(`^${patternSource(template)}$`));

const EMPHASIS = 'b, strong, em, i, mark, u';

/** An element's text in the parts that a person sees: its lines, and what has another size or colour. @type {(el: Element) => string[]} */
const partsOf = remembered(el => {
  /** @type {string[]} */
  const parts = [];
  let former = { block: /** @type {Element | undefined} */ (undefined), looks: '' };
  for (const { text, owner, field } of piecesIn(el)) {
    if (field) continue;
    if (/\S/.test(text)) {
      const around = [owner, ...ancestorsOf(owner)];
      const plain = around.find(up => !up.matches(EMPHASIS)) ?? owner;
      const place = { block: around.find(up => !isInline(up)), looks: styleOf(plain).fontSize + styleOf(plain).color };
      if (place.block !== former.block || place.looks !== former.looks) parts.push('');
      former = place;
    }
    if (parts.length) parts[parts.length - 1] += text;
  }
  return parts.map(squeeze);
});

/** What a text with gaps is compared with. @param {string} shown @param {Element} el what shows it @param {string} template */
const comparedWith = (shown, el, template) => straighten(template.includes(OTHER_PART) ? partsOf(el).join('\n') : shown);

/** Whether a text is a stored one, gaps aside. @param {string} shown @param {string} template */
const fitsText = (shown, template) => (template.includes('‹') && GAP.test(template) ? patternOf(template).test(straighten(shown)) : sameWording(shown, template));

/** The same for an element's text, which the page may have cut short. @param {string} shown @param {Element} el what shows it @param {string} template */
function fits(shown, el, template) {
  if (fitsText(template.includes(OTHER_PART) ? partsOf(el).join('\n') : shown, template)) return true;
  return (shown.endsWith('…') || shown.endsWith('...')) && fitsText(uncut(el, shown), template);
}

/** Whether a name says nothing, since all of it is the record's or the present value. @param {string | undefined} name */
const isAnyName = name => name === ANY_WORDS;

/** Says whether a piece of a text belongs to the record. @typedef {(piece: string, leads: boolean) => boolean} Varies */

/**
 * Puts gaps around the values in a text.
 * @param {string} text @param {string[]} parts the same text in its parts, or none
 * @param {string[]} values @param {Varies} varies
 */
function withGaps(text, parts, values, varies) {
  const inText = values.filter(value => mentions(text, value));
  const at = parts.findIndex(part => inText.every(value => mentions(part, value)));
  if (parts.length < 2 || at < 0) return withGapsInPart(text, inText, varies);
  const before = parts.slice(0, at).map(part => (varies(part, true) ? OTHER_PART : part));
  const after = parts.slice(at + 1);
  const rest = after.some(part => varies(part, false)) ? [OTHER_PART] : after;
  const template = [...before, withGapsInPart(parts[at], inText, varies), ...rest].join(' ');
  return template.includes(OTHER_PART) ? template : withGapsInPart(text, inText, varies);
}

/** @param {string} text @param {string[]} values @param {Varies} varies */
function withGapsInPart(text, values, varies) {
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  const pieces = text.split(new RegExp(`(${longestFirst.map(value => wholeValue(value).source).join('|')})`, 'v'));
  return pieces.map((piece, at) => {
    if (at % 2 === 1) return piece;
    const widened = at === 0 ? gapBefore(piece, varies) : at === pieces.length - 1 ? gapAfter(piece, varies) : '';
    return widened || piece.replace(NUMBER, number => (varies(number, false) ? ANY_NUMBER : number));
  }).join('');
}

/** @param {string} words @param {string} delimiter */
const gapsBetween = (words, delimiter) => straighten(words).split(delimiter).map(() => ANY_WORDS).join(delimiter);

/** The text before a value as a gap, or '' if it must stay. @param {string} text @param {Varies} varies */
function gapBefore(text, varies) {
  const delimiter = delimiterEnding(text), words = text.slice(0, -delimiter.length);
  if (!words || !varies(delimiter.endsWith('#') ? text : words, true)) return '';
  return (/^[([]/.exec(words)?.[0] ?? '') + gapsBetween(words, delimiter) + delimiter;
}

/** The text after a value as a gap, or '' if it must stay. @param {string} text @param {Varies} varies */
function gapAfter(text, varies) {
  const delimiter = delimiterStarting(text), words = text.slice(delimiter.length);
  if (!delimiter || !/\p{L}/u.test(words) || !varies(words.replace(/[)\]>]$/, ''), false)) return '';
  const [inside, closer = '', rest = ''] = /^ [([<]/.test(delimiter) ? words.split(/([)\]>])(.*)/) : [words];
  return delimiter + gapsBetween(inside, delimiter) + closer + (rest && ANY_WORDS);
}
