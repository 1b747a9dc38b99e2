// Making sure that a press lands on the element that it was aimed at.

/**
 * The press that Rote is about to make. A second one is the other half of a double click.
 * @type {{el: Element, outcome: string, second?: boolean} | null}
 */
let press = null;
/** @type {WeakRef<Element> | null} */
let lastPressed = null;
/** Ends with the frame in which the pointer last moved. @type {Promise<unknown> | null} */
let arrival = null;

/** @param {number} handle @param {boolean} arrived whether the pointer has been sent ahead, and the page is to get a frame to see it */
async function expectPress(handle, arrived) {
  watchPresses(); // document.open() keeps this script and drops its listeners
  if (arrived) await arrival;
  const el = elementOf(handle);
  press = el && { el, outcome: '' };
  lastPressed = el && new WeakRef(el);
  return press !== null;
}

function expectSecondPress() {
  const el = lastPressed?.deref();
  press = el ? { el, outcome: '', second: true } : null;
}

/** 'hit', 'missed', 'lost' if the element was redrawn under the pointer, or '' if no press came. */
const pressOutcome = () => press?.outcome ?? '';

/** Returns the outcome. Later presses are not watched. */
function endPress() {
  const outcome = pressOutcome();
  press = null;
  return outcome;
}

/** Whether an element is still what it was found as. A list that is redrawn in place can give it to another row. @param {Element} el */
function isStillMeant(el) {
  const found = foundBy.get(el);
  if (!found || found.mutations === countMutations()) return true;
  const fits = (/** @type {Target} */ target) => matchesOf(target).some(match => match === el || interchangeable(el, match));
  if (fits(found.target)) return true;
  // The pointer's arrival may unfold a label.
  const name = targetName(el);
  return name.includes(found.target.name ?? '') && fits({ ...found.target, name });
}

/** Whether the second press of a double click reaches the element, or the copy of it that the first has had drawn. @param {Element} hit @param {Element} el */
function reachesAgain(hit, el) {
  if (el.isConnected) return reaches(hit, el);
  const found = foundBy.get(el);
  return found !== undefined && matchesOf(found.target).some(copy => reaches(hit, copy));
}

/** The page can change between aiming and pressing. A press that would land elsewhere is swallowed whole. @param {Event} event */
function guardPress(event) {
  if (!press || !event.isTrusted) return;
  const { el } = press;
  if (event.type === 'pointerdown' && !press.outcome) {
    memo = new Map();
    const hit = /** @type {Element} */ (event.composedPath()[0]);
    const lands = press.second ? reachesAgain(hit, el) : el.isConnected && reaches(hit, el) && isStillMeant(el);
    press.outcome = lands ? 'hit' : 'missed';
  }
  if (press.outcome === 'missed') {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === 'pointerup') {
    const clicks = /** @type {PointerEvent} */ (event).button === 0; // a context menu has opened by now
    if (press.outcome === 'hit' && clicks && !el.isConnected && el.matches('a[href], button, input')) press.outcome = 'lost';
    Reflect.get(globalThis, 'rotePressed')?.(press.outcome);
  }
}

function noteArrival() {
  arrival = nextFrame();
}

let watched = document;

function watchPresses() {
  const listen = (/** @type {string} */ type, /** @type {(event: Event) => void} */ listener) => {
    // A new window keeps the listeners of its blank page, but they hear nothing until they are added afresh.
    if (watched !== document) removeEventListener(type, listener, true);
    addEventListener(type, listener, true);
  };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu']) listen(type, guardPress);
  listen('pointermove', noteArrival);
  watched = document;
}

watchPresses();

Object.assign(calls, { expectPress, expectSecondPress, pressOutcome, endPress });
