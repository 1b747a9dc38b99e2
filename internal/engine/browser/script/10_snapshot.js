// What the page shows, for learning and checking a step's effect.

const NOTICES = '[role=status], [role=alert], [aria-live]:not([aria-live=off]), output';
const SIGN_IN = /^(?:(?:sign|log) ?(?:in|on)|anmelden|se connecter|connexion|iniciar sesión|entrar|войти|登录|ログイン)$|^(?:sign|log) ?in (?:with|to|using)\b/i;
const MAX_TEXTS = 5000;
const MAX_FIELDS = 200;

/** Whether an element is a live region that holds messages. One around a whole app or a form does not. @type {(el: Element) => boolean} */
const isLive = remembered(el => el.matches(NOTICES) && !isControl(el) && !el.matches('html, body') && el.textContent.length < 2000 && !el.querySelector('input, table'));

/** Whether a live region is a stack of messages, each of which is a notice of its own. @param {Element} el */
const isStack = el => isLive(el) && (el.matches('ul, ol') || !el.matches('[role=status], [role=alert], output'))
  && chunksOf(el).every(chunk => chunk.owner !== el) && childElementsOf(el).every(child => !isInline(child));

/** The status line or alert that an element lies in, or null. @type {(el: Element) => Element | null} */
const noticeAround = remembered(el => {
  const parent = parentOf(el), outer = parent && noticeAround(parent);
  if (outer === parent && parent && isStack(parent)) return el;
  return isLive(el) && !outer?.matches('[role=status], [role=alert]') ? el : outer;
});

/** @param {Element} notice */
const noticeKind = notice => (closest(notice, '[role=alert]') ? 'alert' : 'notice');

/** Whether an element has a neighbour that plays the same part. @param {Element} el */
const hasLikeNeighbour = el => [el.previousElementSibling, el.nextElementSibling].some(other => other?.localName === el.localName);

/** Whether an element is one of three or more in a row that have one class and hold only text. @param {Element} el */
function isRepeatedLine(el) {
  if (!el.classList.length || el.childElementCount || isInline(el)) return false;
  const alike = (/** @type {Element | null | undefined} */ other) => !!other && kindOf(other) === kindOf(el);
  const before = el.previousElementSibling, after = el.nextElementSibling;
  return alike(before) && (alike(after) || alike(before?.previousElementSibling)) || alike(after) && alike(after?.nextElementSibling);
}

/** The row, item or card that an element lies in, or null. One that holds a whole page is only its layout. @type {(el: Element) => Element | null} */
const listedIn = remembered(el => {
  if (el.matches(BEYOND_ROWS)) return null;
  if (el.matches(ROWS)) return el.textContent.length < 5000 && !el.querySelector('h1') ? el : null;
  const parent = parentOf(el), outer = parent && listedIn(parent);
  return outer ?? (isRepeatedLine(el) || isTile(el) && el.textContent.length < 1000 && !el.querySelector('h1') ? el : null);
});

/** Whether an element lies in a small box of its own colour or outline that holds a sentence. @param {Element} el */
function isBoxed(el) {
  const box = [el, ...ancestorsOf(el).slice(0, 2)].find(candidate => {
    const style = styleOf(candidate);
    return !style.display.startsWith('inline') && (style.backgroundColor !== 'rgba(0, 0, 0, 0)' || parseFloat(style.borderLeftWidth) > 0);
  });
  if (!box || box.matches('html, body') || box.childElementCount > 6 || closest(box, 'header, nav, footer')) return false;
  if (chunksOf(box).length > 5 || box.querySelector('input:not([type=hidden]), select, textarea, table, h1, h2')) return false;
  const words = chunksOf(box).filter(chunk => !chunk.control).map(chunk => chunk.text).join(' ');
  return words.length <= 300 && /\p{L}.*\s.*\p{L}|\p{Sentence_Terminal}$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u.test(words);
}

/** The part that a text plays outside any notice. @param {Chunk} chunk */
function textKind({ owner, control }) {
  if (control) return 'control';
  const part = closest(owner, 'label, legend, caption, dt, dd, th, td');
  if (part?.matches('dd, tr > th:first-child + td:last-child')) return 'value';
  if (part && !part.matches('td, th:has(~ td ~ td)')) return 'label';
  const row = listedIn(owner);
  if (row && (row.matches('tr, [role=row]') || hasLikeNeighbour(row))) return 'row';
  if (closest(owner, HEADINGS)) return 'heading';
  return isBoxed(owner) ? 'box' : '';
}

/** FNV-1a, continued from an earlier digest. @param {number} digest @param {string} text */
function digestOn(digest, text) {
  for (let i = 0; i < text.length; i++) digest = Math.imul(digest ^ text.charCodeAt(i), 16777619);
  return digest >>> 0;
}

/** A digest of the tags from the body down to an element, with a cell's column. @type {(el: Element | null) => number} */
const tagPath = remembered(el => {
  if (!el || el.matches('html, body')) return 2166136261;
  return digestOn(tagPath(parentOf(el)), `/${el.localName}${el instanceof HTMLTableCellElement ? el.cellIndex : ''}`);
});

/** A digest of where an element stands. In a row, classes and ids often tell the record's state, so they are left out. @type {(el: Element) => number} */
const textPlace = remembered(el => {
  const named = listedIn(el) ? [] : [el, parentOf(el)].filter(part => part && !part.matches('html, body'));
  return digestOn(tagPath(el), named.map(part => kindOf(part) + (stable(part.getAttribute('id') ?? '') ? part.getAttribute('id') : '')).join());
});

/** Whether the page marks an element as telling a time. @param {Element} el */
function tellsTime(el) {
  const marked = 'time, [datetime]';
  return closest(el, marked) !== null || el.childElementCount > 0 && el.querySelector(marked) !== null || /\d:\d\d/.test(el.getAttribute('title') ?? '');
}

/** A long text without its middle. What a message says after a long value may be its verdict. @param {string} text */
function abridged(text) {
  const HEAD = 350, TAIL = 150;
  return text.length > HEAD + TAIL ? clip(text, HEAD) + text.slice(-TAIL).toWellFormed() : text;
}

/** @param {number} firstRow how many numbers the rows of an outer document may have taken */
function snapshotTexts(firstRow) {
  const texts = [], notices = new Map(), rows = new Map();
  for (const chunk of pageChunks()) {
    const { owner, text, control } = chunk;
    if (control?.isContentEditable) continue; // what was typed is no confirmation
    const notice = noticeAround(owner);
    if (notice && control && roleOf(control) !== 'link') continue;
    if (notices.has(notice)) {
      notices.get(notice).text = abridged(`${notices.get(notice).text} ${text}`);
    } else if (notice) {
      notices.set(notice, { text: abridged(text), kind: noticeKind(notice), place: digestOn(textPlace(notice), noticeKind(notice)) });
      texts.push(notices.get(notice));
    } else if (texts.length < MAX_TEXTS) {
      const row = listedIn(owner);
      if (row && !rows.has(row)) rows.set(row, firstRow + rows.size + 1);
      texts.push({ text: abridged(text), kind: textKind(chunk), place: textPlace(owner), row: rows.get(row), dated: tellsTime(owner) || undefined });
    }
  }
  return texts;
}

/** @param {Element} el */
const fieldKey = el => digestOn(2166136261, el.getAttribute('name') || nameOf(el));

/** The visible fields, by which a form is known again. */
function snapshotFields() {
  const fields = queryAll('input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea');
  return fields.slice(0, MAX_FIELDS).filter(visible).map(el => {
    const key = fieldKey(el);
    if (el.localName === 'select') return { key, options: digestOn(key, [...el.options].map(option => option.value).join()), chosen: el.selectedIndex + 1 };
    if (el.matches(TICKS)) return { key, chosen: Number(el.checked === true) };
    return { key, filled: el.value !== '', preset: el.defaultValue !== '', edited: el.value !== el.defaultValue };
  });
}

/** @param {number} [firstRow] as for snapshotTexts */
function snapshot(firstRow = 0) {
  if (!documentReady()) return { url: location.href };
  const texts = snapshotTexts(firstRow);
  const offersSignIn = texts.some(({ text, kind }) => (kind === 'control' || kind === 'heading') && SIGN_IN.test(text));
  // Some sign-in forms call their field a new password, only to stop autofill.
  const password = queryAll('input[type=password]').some(el => visible(el) && (offersSignIn || el.autocomplete !== 'new-password'));
  return {
    url: location.href, title: document.title, ready: documentReady(), mutations: countMutations(), texts, password,
    guest: password || offersSignIn,
    fields: snapshotFields(),
    busy: queryAll('[aria-busy=true]').some(visible),
    animating: document.getAnimations().some(animation => animation.playState === 'running' && animation.effect?.getComputedTiming().endTime !== Infinity),
    reloads: parseFloat(document.querySelector('meta[http-equiv=refresh i]')?.getAttribute('content') ?? '') <= 5,
    invalid: queryAll(':is(input, select, textarea):is(:user-invalid, [aria-invalid=true])').filter(visible).slice(0, 5)
      .map(el => ({ name: nameOf(el), message: el.validationMessage, empty: !el.value })),
  };
}

/** Whether the page shows a text, other than inside a longer word or in a field. @param {string} text */
function showsText(text) {
  const shown = pageChunks().filter(chunk => !chunk.control?.isContentEditable).map(chunk => chunk.text);
  const wanted = squeeze(text).toLowerCase();
  // Neighbouring chunks may or may not have a space between them on the screen.
  return [shown.join(' '), squeeze(document.body?.innerText)].some((page, i) => mentions(page.toLowerCase(), wanted) && (i === 0 || !document.querySelector('[contenteditable], select')));
}

/** @type {Element | null} */
let veil = null;

/** The texts that Go was last given to judge. @type {string[]} */
let judged = [];

/** Every text that a picture may show, with its element. @returns {{owner: Element, text: string}[]} */
function picturedTexts() {
  const fields = queryAll('input, textarea, select').filter(rendered);
  const shownIn = (/** @type {Element} */ el) => (el.localName === 'select' ? [...el.options].map(option => option.label).join(' ') : el.value || el.placeholder);
  return [...pageChunks(), ...fields.map(el => ({ owner: el, text: shownIn(el) }))].filter(({ text }) => text);
}

function textsToJudge() {
  judged = picturedTexts().map(({ text }) => text);
  return judged;
}

/**
 * Covers password fields and secrets for a screenshot. A text that has appeared since the judging is covered too.
 * @param {number[] | null} holding which of the judged texts hold a secret, or null if the run has none
 */
function conceal(holding) {
  const covered = queryAll('input[type=password]').filter(el => el.value);
  if (holding) {
    const harmless = new Set(judged);
    for (const index of holding) harmless.delete(judged[index]);
    covered.push(...picturedTexts().filter(({ text }) => !harmless.has(text)).map(({ owner }) => owner));
  }
  const boxes = covered.flatMap(el => [...el.getClientRects()]);
  veil = document.createElement('div');
  veil.popover = 'manual'; // the top layer lies above modal dialogs too
  veil.style.cssText = 'all: initial; position: fixed; inset: 0; pointer-events: none';
  for (const { left, top, width, height } of boxes) {
    veil.appendChild(document.createElement('div')).style.cssText = `all: initial; position: absolute; background: #444; left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
  }
  if (!boxes.length) return undefined;
  document.documentElement.append(veil);
  veil.showPopover();
  return nextFrame();
}

const reveal = () => veil?.remove();

/** This origin's storage, for a saved sign-in. */
const storage = () => ({ origin, local: { ...localStorage }, session: { ...sessionStorage } });

/** @param {{origin: string, local: Record<string, string>, session: Record<string, string>}} saved */
function restoreStorage(saved) {
  if (origin !== saved.origin) return false;
  for (const [name, value] of Object.entries(saved.local)) localStorage.setItem(name, value);
  for (const [name, value] of Object.entries(saved.session)) sessionStorage.setItem(name, value);
  return true;
}

Object.assign(calls, { snapshot, showsText, conceal, reveal, storage, restoreStorage, textsToJudge });
