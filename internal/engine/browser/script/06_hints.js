// The properties by which a heal compares controls, as skill.Hints has them.
// What a page says around a control may be a record's or a secret, so it is kept only as checksums of 16 bits.

const MOST_CHECKSUMS = 40;
/** What speaks for the page itself, and not for a record on it. */
const PAGE_VOICES = `${HEADINGS}, label, legend, th, dt, button, nav a, [role=button], [role=tab], [role=columnheader]`;

/** @param {string} text @returns {number} 0 only for no text */
function checksumOf(text) {
  const hash = [...text].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 16777619), 2166136261);
  return text ? (hash >>> 0) % 65535 + 1 : 0;
}

/** @param {Element} el */
const nameChecksum = el => checksumOf(straighten(withoutCount(targetName(el))).toLowerCase());

/** @param {Element} el @returns {HTMLFormElement | null} */
const ownFormOf = el => ('form' in el && el.form instanceof HTMLFormElement ? el.form : null);

/** The path that an element's form is sent to. @param {Element} el */
function formPathOf(el) {
  const form = ownFormOf(el);
  const action = form && URL.parse(el.getAttribute('formaction') ?? form.getAttribute('action') ?? '', document.baseURI);
  return action?.pathname ?? '';
}

/** @param {Element} el */
const takesValue = el => FIELD_ROLES.has(roleOf(el));

/** The usable controls under each element, in the page's order. @type {() => Map<Element, Element[]>} */
const controlsUnder = remembered(() => {
  const under = new Map();
  for (const el of usableControls()) {
    for (const up of ancestorsOf(el)) {
      if (!under.has(up)) under.set(up, []);
      under.get(up).push(el);
    }
  }
  return under;
});

/** @param {Element | null | undefined} part @returns {Element[]} */
const controlsOfPart = part => (part && controlsUnder().get(part)) ?? [];

/** @type {(part: Element) => boolean} */
const worksAsForm = remembered(part => controlsOfPart(part).some(takesValue) && controlsOfPart(part).some(el => roleOf(el) === 'button'));

/** The controls of an element's form, or of the row, dialog or other part of the page that serves as one. @param {Element} el */
function fellowControls(el) {
  const part = ownFormOf(el) ?? ancestorsOf(el).find(up => up.matches(`form, ${ROWS}, ${BEYOND_ROWS}`) || worksAsForm(up));
  return controlsOfPart(part);
}

/** Whether Enter in a field presses this button. @param {Element} el */
function isDefaultButton(el) {
  const submits = (/** @type {Element} */ other) => 'type' in other && other.type === 'submit';
  return ownFormOf(el) !== null && fellowControls(el).find(submits) === el;
}

/** What a neighbour is known by in any language. @param {Element | undefined} el */
const neighbourChecksum = el => checksumOf(el ? (MARKS.field(el) || MARKS.id(el) || roleOf(el)).replace(/\d+/g, '#') : '(none)');

/** @param {Element} el */
function placeInForm(el) {
  const fellows = fellowControls(el), at = fellows.indexOf(el);
  if (at < 0) return {};
  const ofKind = fellows.filter(other => (takesValue(el) ? takesValue(other) : roleOf(other) === roleOf(el)));
  return {
    place: ofKind.indexOf(el) + 1, among: ofKind.length, default: isDefaultButton(el),
    before: neighbourChecksum(fellows[at - 1]), after: neighbourChecksum(fellows[at + 1]),
  };
}

/** What an element is by itself and by its place. @param {Element} el */
function propertiesOf(el) {
  const submits = el.matches('button, input:is([type=submit], [type=checkbox], [type=radio])') && el.getAttribute('name');
  const type = el instanceof HTMLInputElement || el instanceof HTMLButtonElement ? el.type : '';
  return {
    tag: el.localName, type, id: MARKS.id(el), testid: testIdOf(el), autocomplete: el.getAttribute('autocomplete') ?? '',
    field: MARKS.field(el), submits: submits ? clip(el.getAttribute('value') ?? '', 200) : '',
    href: clip(hrefOf(el), 500), form: formPathOf(el), section: headingBefore(el),
    class: checksumOf(MARKS.class(el)), icon: checksumOf(iconOf(el)), ...placeInForm(el),
  };
}

/** The checksums of the names of the nearest controls, other than those of another row or of a form that has fields of its own. @param {Element} el */
function namesBeside(el) {
  const row = closest(el, TABLE_ROWS), form = closest(el, 'form');
  const isApart = (/** @type {Element} */ other) => {
    const own = closest(other, 'form');
    return closest(other, TABLE_ROWS) !== row || own !== null && own !== form && worksAsForm(own);
  };
  const around = controlsOfPart(closest(el, BEYOND_ROWS)).filter(other => !isApart(other));
  const from = Math.max(0, around.indexOf(el) - MOST_CHECKSUMS / 2);
  const sums = new Set(around.slice(from, from + MOST_CHECKSUMS).map(nameChecksum));
  return [...sums].filter(sum => sum && sum !== nameChecksum(el));
}

/** The checksums of the words in the page's headings, labels and buttons. @param {Element | null} except a control whose own name is left out */
function pageWords(except) {
  const own = except ? [except, ...labelsOf(except)] : [];
  const parts = queryAll(PAGE_VOICES).filter(part => !own.includes(part) && !closest(part, 'td') && visible(part));
  const words = parts.flatMap(part => textOf(part).toLowerCase().match(/[\p{L}\p{M}]{2,}/gu) ?? []);
  return [...new Set(words.map(checksumOf))];
}

const pageLanguage = () => /^[a-z]{2,3}\b/.exec(document.documentElement.lang.toLowerCase())?.[0] ?? '';

/** The checksums of the names of the sections that are folded. An element that is in sight lies in none of them. */
function foldedNow() {
  const folded = queryAll(OPENERS).filter(el => isOpener(el) && !closest(el, TABLE_ROWS));
  return [...new Set(folded.map(nameChecksum))].filter(Boolean).slice(0, MOST_CHECKSUMS);
}

/** All that teaching notes of an element for a later heal. @param {Element} el */
function hintsOf(el) {
  const surroundings = { beside: namesBeside(el), words: pageWords(el).slice(0, MOST_CHECKSUMS), language: pageLanguage(), folded: foldedNow() };
  return { ...propertiesOf(el), ...surroundings };
}

/** The names of nearby controls that share a word with this one. @param {Element} el */
function similarNames(el) {
  const own = targetName(el), words = [...own.toLowerCase().match(/\p{L}+/gu) ?? []];
  const others = queryAll(CONTROLS).filter(other => other !== el && isControl(other) && words.some(word => nameOf(other).toLowerCase().includes(word)) && visible(other));
  return [...new Set(others.filter(other => closest(other, 'tr') === closest(el, 'tr')).map(other => nameOf(other)))].filter(name => name !== own && name.length <= 60).slice(0, 20);
}
