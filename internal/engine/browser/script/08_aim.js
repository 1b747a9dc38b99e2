// Deciding whether an element can be used now, and where to press it.

/** @typedef {{state: 'ready' | 'gone' | 'hidden' | 'disabled' | 'moving' | 'covered', x?: number, y?: number, native?: boolean, cover?: string}} Aim */

/** @param {number} x @param {number} y @returns {Element | null} */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner; hit?.shadowRoot && (inner = hit.shadowRoot.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
  return hit;
}

/** Whether a press on one element reaches another. @param {Element | null} hit @param {Element} el */
function reaches(hit, el) {
  if (!hit) return false;
  if (holds(el, hit)) {
    // A press on a card's own button is not a press on the card.
    const inner = [hit, ...ancestorsOf(hit)].find(up => up === el || up.matches('a[href], button'));
    return inner === el;
  }
  // A field may lie under its own placeholder or track.
  const face = faceOf(el);
  if (face && holds(face, hit) && !labelsOf(el).some(label => holds(label, hit))) return pressesField(hit, el);
  return [surfaceOf(el), ...labelsOf(el)].some(part => part && holds(part, hit)) || hit.shadowRoot !== null && holds(hit, el)
    || styleOf(el).pointerEvents === 'none' && !isControl(el) && holds(hit, el);
}

/** Whether something that belongs to a field lies over it: a placeholder, or an editor's text over its hidden input. @param {Element} hit @param {Element} el */
const decorates = (hit, el) => ancestorsOf(el).slice(0, 2).some(wrapper => holds(wrapper, hit) && layerOf(hit) === layerOf(el)
  && !wrapper.matches('body, form') && wrapper.querySelectorAll('input:not([type=hidden]), select, textarea:not([aria-hidden])').length <= 1);

/** @param {Element} el */
function moving(el) {
  const chain = [el, ...ancestorsOf(el)], now = performance.now();
  const moves = (/** @type {string} */ property) => /^(?:transform|translate|scale|rotate|top|left|right|bottom|inset|margin|(?:max)?(?:width|height))/i.test(property);
  return chain.some(part => restyled.get(part)?.often && now - restyled.get(part).at < 40)
    || document.getAnimations().some(({ playState, effect }) => playState === 'running' && chain.includes(effect.target) && !effect.pseudoElement
      && effect.getComputedTiming().endTime < 5000 && effect.getKeyframes().some(frame => Object.keys(frame).some(moves)));
}

/** Points on the visible part of an element, its middle first. @param {Element} surface */
function pointsOn(surface) {
  return [...surface.getClientRects()].slice(0, 4).flatMap(box => {
    const left = Math.max(box.left, 0), top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left, height = Math.min(box.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) return [];
    return [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]].map(([across, down]) => ({ x: left + width * across, y: top + height * down }));
  });
}

/** @typedef {{x: number, y: number, from_corner?: boolean}} Offset */

/** The point that an offset names, moved inside the element if it lies outside. @param {Element} surface @param {Offset} offset */
function pointAt(surface, offset) {
  const box = surface.getBoundingClientRect(), middle = offset.from_corner ? 0 : 0.5;
  const along = (/** @type {number} */ length, /** @type {number} */ by) => Math.min(Math.max(length * middle + by, 1), length - 1);
  return { x: box.left + along(box.width, offset.x), y: box.top + along(box.height, offset.y) };
}

/** Whether the browser itself acts on a press of an element, so that no script has to see the pointer come. @param {Element} el */
function worksNatively(el) {
  if (el instanceof HTMLButtonElement) return el.form !== null && el.type === 'submit';
  if (el instanceof HTMLInputElement) return el.type !== 'button' && !el.readOnly && !el.hasAttribute('role');
  return el.matches('a:not([role], [href^="#"])') && hrefOf(el) !== '' || el.matches('select, textarea, summary');
}

/** What last stood in the way. @type {WeakRef<Element> | null} */
let lastCover = null;

/** @param {number} handle @param {string} action @param {Offset | null} offset @returns {Aim} */
function aim(handle, action, offset) {
  const el = elementOf(handle);
  if (!el) return { state: 'gone' };
  if (action === 'upload' && el.matches('input[type=file]')) return { state: isDisabled(el) ? 'disabled' : 'ready' };
  const surface = surfaceOf(el);
  if (!surface) return { state: 'hidden' };
  if (action !== 'hover' && (isDisabled(el) || action === 'fill' && el.readOnly)) return { state: 'disabled' };
  countMutations();
  if (moving(surface)) return { state: 'moving' };
  const byKeyboard = action === 'fill' || action === 'press' || action === 'select' && el.localName === 'select';
  let cover = null;
  // Each way of scrolling gets out from under another kind of sticky bar.
  for (const block of [null, 'center', 'end', 'start']) {
    if (block) surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    for (const point of offset ? [pointAt(surface, offset)] : pointsOn(surface)) {
      const hit = elementAt(point.x, point.y);
      if (reaches(hit, el) || byKeyboard && hit && decorates(hit, el)) return { state: 'ready', native: worksNatively(el), ...point };
      if (block !== 'end' && block !== 'start' || !cover) cover = hit ?? cover;
    }
  }
  return cover ? coveredBy(cover) : { state: 'hidden' };
}

/** @param {Element} cover @returns {Aim} */
function coveredBy(cover) {
  lastCover = new WeakRef(cover);
  return { state: 'covered', cover: clip(textOf(layerOf(cover) ?? cover), 120) };
}

/** Turns a point inside a frame into a point of this document. @param {number} handle @param {number} innerX @param {number} innerY @returns {Aim} */
function aimThrough(handle, innerX, innerY) {
  const frame = elementOf(handle);
  if (!frame) return { state: 'gone' };
  if (moving(frame)) return { state: 'moving' };
  let hit = null;
  for (let tries = 0; tries < 2; tries++) {
    const content = contentBox(frame), { scale } = content, x = content.x + innerX * scale, y = content.y + innerY * scale;
    if ((hit = elementAt(x, y)) === frame) return tries ? { state: 'moving' } : { state: 'ready', x, y };
    if (tries) break;
    frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    scrollBy({ top: frame.getBoundingClientRect().top + innerY * scale - innerHeight / 2, behavior: 'instant' });
  }
  return hit ? coveredBy(hit) : { state: 'hidden' };
}

/** The controls of whatever last covered a target, for dismissing it. */
function coverControls() {
  const cover = lastCover?.deref();
  if (!cover?.isConnected) return { text: '', controls: [] };
  const own = layerOf(cover) ?? [cover, ...ancestorsOf(cover)].findLast(up => styleOf(up).position === 'absolute') ?? cover;
  // A backdrop often stands beside its dialog.
  const layers = own.querySelector(CONTROLS) ? [own] : [own, ...queryAll(DIALOGS).filter(visible)];
  const controls = queryAll(`${CONTROLS}, [onclick], [class*=close]`).filter(el => layers.some(layer => holds(layer, el)) && visible(el) && !FIELD_ROLES.has(roleOf(el)));
  const harmless = (/** @type {Element} */ el) => !hrefOf(el) && !(el.type === 'submit' && el.form && el.form.getAttribute('method')?.toLowerCase() !== 'dialog');
  return {
    text: clip(layers.map(textOf).join(' '), 300),
    controls: controls.filter(harmless).slice(0, 20).map(el => ({
      handle: handleOf(el), name: targetName(el) || (/close|dismiss|times|xmark|(?:^|-)x$/.test(`${iconOf(el)} ${el.getAttribute('class')}`) ? 'Close' : ''),
    })),
  };
}

Object.assign(calls, { aim, aimThrough, coverControls });
