// The options that a field offers in a list that the page draws itself, and which of them the field has taken.

/** What a press on an element opens a list from, where nothing says that it is a field: its box, or the part that takes the focus. @param {Element} el */
function triggerOf(el) {
  const TALLEST = 160;
  const isTrigger = (/** @type {Element} */ part) => isControl(part) || part.hasAttribute('tabindex') || hasOutline(part) || looksClickable(part);
  return withWrappers(el).filter(part => part.getBoundingClientRect().height <= TALLEST).find(isTrigger) ?? el;
}

/** Describes a trigger by anything but the words in it, which may turn out to be its present value. @param {number} handle @param {Task} task */
function describeTrigger(handle, task) {
  const pressed = elementOf(handle);
  if (!pressed) return {};
  const el = triggerOf(pressed), base = { role: targetRole(el), name: isControl(el) ? ANY_WORDS : '', hints: hintsOf(el) };
  const marks = marksOf(el, 'combobox').filter(mark => ['label', 'field', 'testid', 'id'].includes(mark.by));
  const findsIt = (/** @type {Target} */ target) => {
    const found = matchesOf(target);
    return found.length === 1 && found[0] === el;
  };
  const labelled = closest(el, ROWS) ? undefined : marks.map(mark => ({ ...base, mark, within: groupsOf(el) })).find(findsIt);
  const target = labelled ?? provenDescription(el, { ...base, name: isControl(el) ? targetName(el) : '' }, base.name, task);
  return { handle: handleOf(el), text: textOf(el), target: target?.mark ? target : null };
}

/** The part of the page that shows what a field holds. @param {Element} field */
function displayOf(field) {
  if (!field.matches(FIELDS)) return triggerOf(field);
  const outer = closest(parentOf(field), DROP_DOWNS) ?? field;
  return faceOf(outer) ?? (outer === field ? faceOf(field) : null) ?? outer;
}

/** The positioned layer that an element lies in, unless the fields that opened it all lie there too. @param {Element} el @param {Element[]} fields */
function popupAround(el, fields) {
  const apart = ancestorsOf(el).filter(up => !fields.every(field => holds(up, field)));
  return apart.findLast(up => ['absolute', 'fixed'].includes(styleOf(up).position)) ?? null;
}

/** The lists that some fields say they control. @param {Element[]} fields @returns {Element[]} */
const listsControlledBy = fields => fields.flatMap(field => {
  const ids = `${field.getAttribute('aria-controls') ?? ''} ${field.getAttribute('aria-owns') ?? ''}`.split(/\s+/);
  return ids.flatMap(id => referredTo(field, id) ?? []);
});

/** The options without a role that say exactly this, as whole lines of a popup. @param {Element[]} fields @param {string} label */
function linesSaying(fields, label) {
  const owners = pageChunks().filter(chunk => straighten(label).includes(straighten(chunk.text))).map(chunk => chunk.owner);
  const lines = new Set(owners.map(owner => [owner, ...ancestorsOf(owner)].find(node => !isInline(node)) ?? owner));
  return [...lines].filter(line => sameWording(squeeze(contentOf(line, null)), label) && !closest(line, OPTIONS) && popupAround(line, fields) !== null);
}

/** The visible options that say exactly this. Those of the fields' own list come before any other's. @param {Element[]} fields @param {string} label */
function optionsSaying(fields, label) {
  // A chip may have an option's role.
  const isOffered = (/** @type {Element} */ el) => visible(el) && !fields.some(field => holds(displayOf(field), el) && liesWithin(el, displayOf(field)));
  const byRole = queryAll(OPTIONS).filter(el => sameWording(nameOf(el), label) && isOffered(el));
  const found = byRole.length ? byRole : linesSaying(fields, label).filter(isOffered);
  const lists = listsControlledBy(fields).map(list => (hasBox(list) ? list : popupAround(list, fields) ?? list));
  return lists.some(list => chunksOf(list).length > 0) ? found.filter(el => lists.some(list => holds(list, el))) : found;
}

/** The texts that a field shows as chosen. Its list and its label may lie in its box too. @param {Element} field */
function chosenIn(field) {
  const display = displayOf(field);
  const isChosen = (/** @type {Chunk} */ { owner }) => liesWithin(owner, display) && hasBox(owner) && owner.localName !== 'label';
  return chunksOf(display).filter(isChosen).map(chunk => chunk.text);
}

/** What the inputs in or beside a field hold. A calendar's button stands beside its input. @param {Element} field */
function typedBeside(field) {
  const inputs = withWrappers(field).slice(0, 4).map(part => [part, ...part.querySelectorAll('input')].filter(el => el.localName === 'input')).find(found => found.length);
  return (inputs ?? []).filter(input => !input.matches(`${TICKS}, [type=password]`)).map(input => squeeze(valueOf(input)));
}

/** Whether a choice says that it takes several options. @param {Element[]} fields @param {Element | undefined} option */
function takesSeveral(fields, option) {
  const beside = (/** @type {Element} */ field) => withWrappers(displayOf(field)).slice(0, 4).some(part => usedFieldsIn(part).length <= 1 && part.querySelector('select[multiple]'));
  return option !== undefined && closest(option, '[aria-multiselectable=true]') !== null || fields.some(beside);
}

/** The popup in which each field last offered an option. @type {WeakMap<Element, Element>} */
const lastPopups = new WeakMap();

/** Whether a field's list is shown. One that does not say so is known by the popup of its last option. @param {Element} field */
function isOpen(field) {
  const popup = lastPopups.get(field), says = closest(field, '[aria-expanded]')?.ariaExpanded;
  return says ? says === 'true' : popup !== undefined && !setAside(popup) && chunksOf(popup).length > 0;
}

/** @param {number[]} handles @returns {Element[]} */
const elementsOf = handles => handles.flatMap(handle => elementOf(handle) ?? []);

/**
 * How some fields stand to an option.
 * @param {number[]} handles the field that was pressed, and the one that was typed into @param {string} label @param {number} known the option, or 0 to look for it
 */
function offer(handles, label, known) {
  const fields = elementsOf(handles), given = elementOf(known);
  if (!fields.length) return { gone: true };
  const found = label ? optionsSaying(fields, squeeze(label)) : [];
  const option = given ?? (found.length === 1 ? found[0] : undefined);
  if (option && !given) foundBy.delete(option); // a virtual list may have used the element for another option
  const popup = option && popupAround(option, fields);
  if (popup) lastPopups.set(fields[0], popup);
  const marked = option && closest(option, '[aria-selected], [aria-checked]');
  return {
    count: found.length, handle: option ? handleOf(option) : 0, exact: option !== undefined && found.some(el => holds(el, option) || holds(option, el)),
    selected: marked?.ariaChecked ?? marked?.ariaSelected ?? '', several: takesSeveral(fields, option),
    open: found.length > 0 || fields.some(isOpen),
    chosen: fields.flatMap(chosenIn), typed: fields.flatMap(typedBeside),
  };
}

/** The part of an open list that scrolls, or undefined. @param {Element[]} fields */
function scrollerOfList(fields) {
  const box = displayOf(fields[0]).getBoundingClientRect(), REACH = 30;
  const nearby = [box.bottom + REACH, box.top - REACH].flatMap(y => elementAt(box.left + box.width / 2, y) ?? []);
  const popups = [...listsControlledBy(fields), ...nearby].flatMap(el => popupAround(el.firstElementChild ?? el, fields) ?? (roleOf(el) === 'listbox' ? el : []));
  const scrolls = (/** @type {Element} */ el) => el.clientHeight > REACH && el.scrollHeight > el.clientHeight + REACH && styleOf(el).overflowY !== 'visible';
  return popups.flatMap(popup => [popup, ...popup.querySelectorAll('*')]).find(scrolls);
}

/**
 * Scrolls an open list on by most of its height, so that it draws further options. From its end it goes back to its top.
 * @param {number[]} handles @returns {Promise<'none' | 'on' | 'back'>}
 */
async function scrollOffers(handles) {
  const fields = elementsOf(handles), pane = fields.length ? scrollerOfList(fields) : undefined;
  if (!pane) return 'none';
  const atEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 2;
  pane.scrollTo({ top: atEnd ? 0 : pane.scrollTop + pane.clientHeight * 0.9, behavior: 'instant' });
  await nextFrame();
  await nextFrame();
  return atEnd ? 'back' : 'on';
}

Object.assign(calls, { offer, scrollOffers, describeTrigger });
