// Between a picture of the page and its elements, for a person who points.

/** What lies at a point and, for a frame, where that point is in its document. @param {number} x @param {number} y */
function at(x, y) {
  const hit = elementAt(x, y);
  if (!hit) return {};
  const content = contentBox(hit);
  return { handle: handleOf(hit), isFrame: hit.localName === 'iframe', x: (x - content.x) / content.scale, y: (y - content.y) / content.scale };
}

/** Where an element's content begins, and how much it is scaled. @param {Element} el */
function contentBox(el) {
  const box = el.getBoundingClientRect(), style = styleOf(el), scale = box.width / el.offsetWidth || 1;
  return { x: box.left + (el.clientLeft + parseFloat(style.paddingLeft)) * scale, y: box.top + (el.clientTop + parseFloat(style.paddingTop)) * scale, scale };
}

/** @param {number} handle @param {boolean} show whether to scroll it into view first */
function boxOf(handle, show) {
  const el = elementOf(handle), surface = el && (surfaceOf(el) ?? el);
  if (!surface) return {};
  let box = surface.getBoundingClientRect();
  if (show && (box.top < 0 || box.bottom > innerHeight || box.left < 0 || box.right > innerWidth)) {
    surface.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    box = surface.getBoundingClientRect();
  }
  return { x: box.x, y: box.y, width: box.width, height: box.height, content: contentBox(surface) };
}

/** @param {Element} el */
function kindOfUse(el) {
  if (el.matches('input[type=file]')) return 'file';
  if (el.localName === 'select') return 'choice';
  if (['checkbox', 'radio', 'switch'].includes(roleOf(el)) && toggleOf(el)) return 'toggle';
  if (el.isContentEditable || el.matches('input, textarea') && FIELD_ROLES.has(roleOf(el)) && !el.readOnly) return 'text';
  return el.matches('canvas, img[usemap], img[ismap]') ? 'surface' : '';
}

/** How a person uses an element that they point at. @param {number} handle */
function usage(handle) {
  const pointed = elementOf(handle);
  if (!pointed) return {};
  const el = intended(pointed, 'click', []), kind = kindOfUse(el), { concealed } = inspect(handleOf(el));
  return {
    handle: handleOf(el), kind, concealed, name: nameOf(el) || textBefore(el).text || '', text: clip(textOf(pointed), 500),
    value: concealed || kind !== 'text' && kind !== 'choice' ? '' : valueOf(el), checked: toggleOf(el) === 'true' && roleOf(el) !== 'radio',
    options: kind === 'choice' ? [...el.options].filter(option => !option.disabled).slice(0, 1000).map(option => squeeze(option.label)) : [],
    clues: ['type', 'autocomplete', 'name', 'id', 'placeholder'].map(name => el.getAttribute(name) ?? ''),
  };
}

Object.assign(calls, { at, boxOf, usage });
