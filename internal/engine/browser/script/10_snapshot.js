// What the page shows, for learning and checking a step's effect.

const NOTICES = '[role=status], [role=alert], [aria-live]:not([aria-live=off]), output';
const NOTICE_CLASS = /(?:^|[-_])(?:flash|toast|snackbar|alert|notice|notification|success|error|danger|negative|feedback|invalid|confirmation)(?:$|[-_])/i;
const ERROR_CLASS = /(?:^|[-_])(?:error|errors|danger|negative|invalid|failure)(?:$|[-_])/i;
const SIGN_IN = /^(?:(?:sign|log) ?(?:in|on)|anmelden|se connecter|connexion|iniciar sesión|entrar|войти|登录|ログイン)$|^(?:sign|log) ?in (?:with|to|using)\b/i;
const MAX_TEXTS = 5000;

/** The status line, toast or error box that an element lies in, or null. @type {(el: Element) => Element | null} */
const noticeAround = remembered(el => {
  const named = [...el.classList, el.getAttribute('id') ?? ''].some(name => NOTICE_CLASS.test(name));
  const parent = parentOf(el), outer = parent && noticeAround(parent);
  // A live region around a whole app or a form is no notice.
  const own = (named || el.matches(NOTICES)) && !isControl(el) && !el.matches('html, body') && el.textContent.length < 2000 && !el.querySelector('input, table');
  return own && !outer?.matches('[role=status], [role=alert]') ? el : outer;
});

/** @param {Element} notice */
const noticeKind = notice => ([notice, parentOf(notice)].some(el => [...el.classList, el.getAttribute('id') ?? ''].some(name => ERROR_CLASS.test(name))) ? 'error'
  : closest(notice, '[role=alert]') ? 'alert' : 'notice');

function snapshot() {
  if (!documentReady()) return { url: location.href };
  const texts = [], notices = new Map();
  for (const { owner, text, control } of pageChunks()) {
    if (control?.isContentEditable) continue; // what was typed is no confirmation
    const notice = noticeAround(owner);
    if (notice && control && roleOf(control) !== 'link') continue;
    if (notices.has(notice)) {
      notices.get(notice).text = clip(`${notices.get(notice).text} ${text}`, 500);
    } else if (notice) {
      notices.set(notice, texts[texts.push({ text: clip(text, 500), kind: noticeKind(notice) }) - 1]);
    } else if (texts.length < MAX_TEXTS) {
      texts.push({ text: clip(text, 500), kind: control ? 'control' : closest(owner, HEADINGS) ? 'heading' : closest(owner, ROWS) ? 'row' : '' });
    }
  }
  const offersSignIn = texts.some(({ text, kind }) => (kind === 'control' || kind === 'heading') && SIGN_IN.test(text));
  // Some sign-in forms call their field a new password, only to stop autofill.
  const password = queryAll('input[type=password]').some(el => visible(el) && (offersSignIn || el.autocomplete !== 'new-password'));
  return {
    url: location.href, title: document.title, ready: documentReady(), mutations: countMutations(), texts, password,
    guest: password || offersSignIn,
    busy: queryAll('[aria-busy=true]').some(visible),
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
