// These files are joined in order into one function, which runs in an isolated world of every frame.
// This one walks the page as it is rendered: through open shadow roots and slots.

/** @typedef {{text: string, column?: string, place?: string, lead?: boolean, alone?: boolean}} Key */
/** @typedef {{kind: string, name?: string, keys?: Key[]}} Scope */
/** @typedef {{by: string, value: string}} Mark */
/** @typedef {{role?: string, name?: string, css?: string, within?: Scope[], mark?: Mark, tied?: boolean, hints?: Record<string, any>}} Target */

/** What Go can call. Each file adds its own. @type {Record<string, (...args: any[]) => unknown>} */
const calls = {};

/** What one call has worked out. The page may change between calls, so each call starts afresh. @type {Map<Function, Map<unknown, any>>} */
let memo = new Map();

/** @template A, R @param {(argument: A) => R} compute @returns {(argument?: A) => R} */
function remembered(compute) {
  return argument => {
    let results = memo.get(compute);
    if (!results) memo.set(compute, results = new Map());
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument);
  };
}

/** @param {string | null | undefined} text */
const squeeze = text => (text ?? '').replace(/[\u200b\u00ad\ufeff]/g, '').replace(/\s+/g, ' ').trim();

/** @param {string} text @param {number} length */
const clip = (text, length) => (text.length > length ? text.slice(0, length).toWellFormed() + '…' : text);

/** The document and every open shadow root in it. @type {() => (Document | ShadowRoot)[]} */
const roots = remembered(() => {
  const found = [document];
  for (const root of found) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) if (walker.currentNode.shadowRoot) found.push(walker.currentNode.shadowRoot);
  }
  return found;
});

/** @param {string} selector @returns {Element[]} */
const queryAll = selector => roots().flatMap(root => [...root.querySelectorAll(selector)]);

/** Like queryAll, but a selector's parts may also lie on both sides of a shadow boundary. @param {string} selector */
function queryPiercing(selector) {
  const found = queryAll(selector);
  if (found.length || roots().length === 1) return found;
  for (const cut of selector.matchAll(/\s*>\s*|\s+/g)) {
    const [outer, inner] = [selector.slice(0, cut.index), selector.slice(cut.index + cut[0].length)];
    if (!CSS.supports(`selector(${outer})`) || !CSS.supports(`selector(${inner})`)) continue;
    const hosts = queryAll(outer);
    const inside = hosts.length ? queryPiercing(inner).filter(el => hosts.some(host => host !== el && holds(host, el))) : [];
    if (inside.length) return inside;
  }
  return [];
}

/** The element that another refers to by id. One that has left the page refers to none. @param {Element} from @param {string} id @returns {Element | null} */
const referredTo = (from, id) => (from.isConnected ? /** @type {Document} */ (from.getRootNode()).getElementById(id) : null);

/** @param {Node} node @returns {Element | null} */
const parentOf = node => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;

/** @param {Element} el @returns {Iterable<Node>} */
function childrenOf(el) {
  if (el.shadowRoot) return el.shadowRoot.childNodes;
  const assigned = el.localName === 'slot' ? el.assignedNodes() : [];
  return assigned.length ? assigned : el.childNodes;
}

/** A node's own child elements. On a form, `children` is the field of that name if it has one. @param {ParentNode | null} node @returns {Element[]} */
const childElementsOf = node => [...(node instanceof HTMLFormElement ? Reflect.get(Element.prototype, 'children', node) : node?.children ?? [])];

/** An element's ancestors, nearest first. @param {Node} node */
function ancestorsOf(node) {
  const found = [];
  for (let el = parentOf(node); el; el = parentOf(el)) found.push(el);
  return found;
}

/** @param {Element | null} el @param {string} selector @returns {Element | null} */
function closest(el, selector) {
  while (el && !el.matches(selector)) el = parentOf(el);
  return el;
}

/** @param {Element} outer @param {Node | null} node */
function holds(outer, node) {
  while (node && node !== outer) node = parentOf(node);
  return node === outer;
}

/** @type {(el: Element) => CSSStyleDeclaration} */
const styleOf = remembered(el => getComputedStyle(el));

/** Whether an element's content can be on the screen at all. @param {Element} el */
const rendered = el => el.checkVisibility() || styleOf(el).display === 'contents';

/** @param {Element} el */
function hasBox(el) {
  if (!el.checkVisibility({ visibilityProperty: true })) return false;
  const box = el.getBoundingClientRect();
  return box.width > 0 && box.height > 0;
}

/** @type {() => Map<Element, HTMLLabelElement[]>} */
const labelsByControl = remembered(() => Map.groupBy(queryAll('label'), label => label.control));

/** An element's own `labels` searches the whole document each time. @param {Element} el */
const labelsOf = el => labelsByControl().get(el) ?? [];

/** What a person would press to use an element: a styled checkbox hides its input and shows its label. @type {(el: Element) => Element | null} */
const surfaceOf = remembered(el => {
  if (el.matches('input:is([type=checkbox], [type=radio], [type=file])')) {
    const box = el.getBoundingClientRect();
    const tucked = !hasBox(el) || box.width < 4 || box.right < 0 || styleOf(el).pointerEvents === 'none' || styleOf(el).zIndex.startsWith('-');
    if (tucked) return labelsOf(el).find(hasBox) ?? (el.nextElementSibling?.matches('label') && hasBox(el.nextElementSibling) ? el.nextElementSibling : faceOf(el) ?? (hasBox(el) ? el : null));
  }
  const parked = el.matches(DROP_DOWNS) && (!hasBox(el) || keptFromSight(el)) && el.checkVisibility({ visibilityProperty: true });
  if (parked && faceOf(el)) return faceOf(el);
  if (hasBox(el)) return el;
  // A link around a floated image has no box of its own.
  return rendered(el) && styleOf(el).overflow === 'visible' ? childElementsOf(el).find(hasBox) ?? null : null;
});

/** @param {Element} el */
const visible = el => surfaceOf(el) !== null;

/** Whether an element is present but put aside, like a closed drawer's copy of a form. @param {Element} el */
function setAside(el) {
  const box = (surfaceOf(el) ?? el).getBoundingClientRect();
  const beyond = box.right + scrollX <= 0 || box.left + scrollX >= Math.max(document.documentElement.scrollWidth, innerWidth);
  return beyond || !el.checkVisibility({ opacityProperty: true }) || closest(el, '[aria-hidden=true], [inert]') !== null;
}

/** Elements that Go knows by number. @type {WeakRef<Element>[]} */
const handles = [];
/** @type {WeakMap<Element, number>} */
const handleNumbers = new WeakMap();

/** @param {Element} el @returns {number} never 0 */
function handleOf(el) {
  if (!handleNumbers.has(el)) handleNumbers.set(el, handles.push(new WeakRef(el)));
  return handleNumbers.get(el);
}

/** @param {number} handle @returns {Element | null} null once the element has left the page */
function elementOf(handle) {
  const el = handles[handle - 1]?.deref();
  return el?.isConnected ? el : null;
}

let mutations = 0;
/** When a script last moved or restyled each element. @type {WeakMap<Node, {at: number, often: boolean}>} */
const restyled = new WeakMap();
/** @type {MutationObserver | undefined} */
let observer;
/** A new window keeps this script when its first page replaces the blank one. @type {Document | undefined} */
let observed;

/** Counts the page's changes from the first call on, so that parsing pays nothing for it. */
function countMutations() {
  const note = (/** @type {MutationRecord[]} */ records) => {
    mutations += records.length;
    const now = performance.now();
    for (const { attributeName, target } of records) {
      if (attributeName !== 'style') continue;
      const gap = now - (restyled.get(target)?.at ?? -Infinity);
      if (gap > 0) restyled.set(target, { at: now, often: gap < 100 });
    }
  };
  if (observed !== document) {
    observed = document;
    observer = new MutationObserver(note);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  }
  note(observer.takeRecords());
  return mutations;
}
