// The name that a description uses: without a field's present value, a count, or what belongs to the taught record.

/** @typedef {{values: string[], wording: string, record?: string[]}} Task */
/** A text that holds one of the task's values, and the element that shows it. @typedef {{value: string, owner: Element, textIn: (owner: Element) => string}} Bearer */

const ACTION_ROLES = new Set(['button', 'menuitem']);
const TICK_ROLES = new Set(['checkbox', 'radio', 'switch']);
const COUNTED_ROLES = new Set(['link', 'tab', 'treeitem']);

/** Whether a control does something, rather than lead to a page. @param {Element} el */
const doesSomething = el => ACTION_ROLES.has(roleOf(el)) || roleOf(el) === 'link' && hrefOf(el) === '';

/** Whether a number in a control's name is an id, a count or a sum of money. Any other, as in "Extend by 30 days", says what is done. @param {string} number @param {string} name */
function looksLikeRecords(number, name) {
  const isMoney = /\p{Sc}/u.test(name) || /[.,]\d\d$/.test(number);
  return isMoney || number.length > 2 && !name.includes(`${number}%`) || [`(${number})`, `#${number}`, `-${number}`].some(spelling => name.includes(spelling));
}

/** @param {Element} owner */
const ownText = owner => chunksOf(owner).find(chunk => chunk.owner === owner)?.text ?? textOf(owner);

/** @param {string} piece @param {Task} task */
const isAskedFor = (piece, task) => mentions(task.wording.toLowerCase(), piece.toLowerCase());

/** Whether texts differ as the data of records do. The states of a control, such as Start and Stop, come again. @param {string[]} texts */
function differAsData(texts) {
  const different = new Set(texts).size;
  return different > 2 && different === texts.length || different > 1 && texts.every(text => /\d/.test(text));
}

/** The texts that an element's counterparts show for other records. @param {Element} owner @param {Bearer['textIn']} textIn @param {string[]} values */
function textsOfOtherRecords(owner, textIn, values) {
  const isOther = (/** @type {Element} */ other) => textIn(other) !== '' && !values.some(value => mentions(textIn(other), value));
  return inOtherRecords([owner], ([other]) => isOther(other)).map(([other]) => textIn(other));
}

/**
 * Decides which pieces of a record's title belong to the record.
 * Words before the value, as in "Delete: Bob", may say what is done, so they vary only if there is a sign of it.
 * @param {string[]} others the titles of other records @param {Task} task @returns {Varies}
 */
function variesInTitle(others, task) {
  return (piece, leads) => {
    const differs = others.some(other => !other.includes(piece));
    const isSharedYear = !differs && others.length > 0 && /^(?:19|20)\d\d$/.test(piece);
    return !isAskedFor(piece, task) && !isSharedYear && (differs || !leads || /[\d#]/.test(piece));
  };
}

/** Decides the same for a control that does something to a record. Its words are what it does. @param {Element} el @param {string[]} others @param {Task} task @returns {Varies} */
function variesInAction(el, others, task) {
  return (piece, leads) => {
    const lacking = others.filter(other => !other.includes(piece));
    const isFigure = /\d/.test(piece) && (lacking.length > 0 || !others.length && looksLikeRecords(piece, targetName(el)));
    const isDetail = !leads && lacking.length > 1 && partsOf(el).length > 1 && new Set(others.map(other => other.split(' ').at(-1))).size > 1;
    return !isAskedFor(piece, task) && (isFigure || isDetail || textsOfRow(el).includes(piece));
  };
}

/** Decides the same for a box to tick. Words that every box has, as in "Bob (read only)", say what a tick does. @param {string[]} others @param {Task} task @returns {Varies} */
function variesInTick(others, task) {
  const isShared = (/** @type {string} */ piece) => others.length > 0 && /\p{L}/u.test(piece) && others.every(other => other.includes(piece));
  return (piece, leads) => !isShared(piece) && variesInTitle(others, task)(piece, leads);
}

/** What the row around an element says of its record. @param {Element} el */
function textsOfRow(el) {
  const row = closest(parentOf(el), ROWS);
  return row ? chunksAround(row, el).filter(identifies).map(chunk => chunk.text) : [];
}

/** A row's key with gaps around its values. @param {Chunk} chunk @param {Task} task */
function keyWithGaps(chunk, task) {
  const values = task.values.filter(value => mentions(chunk.text, value));
  if (!values.length || values.includes(chunk.text)) return chunk.text;
  const parts = chunksOf(chunk.owner).length === 1 ? partsOf(chunk.owner) : [];
  return withGaps(chunk.text, parts, values, variesInTitle(textsOfOtherRecords(chunk.owner, ownText, values), task));
}

/** The name of an element that holds a value, with gaps around that. @param {Element} el @param {string[]} values @param {Task} task */
function nameAroundValues(el, values, task) {
  const name = targetName(el), others = textsOfOtherRecords(el, targetName, values);
  if (values.includes(name)) return name;
  const endings = [name, ...others].map(text => text.split(' ').at(-1) ?? '');
  const endsInDeed = doesSomething(el) && others.length > 0 && !differAsData(endings) && !values.some(value => name.endsWith(value));
  const isAction = ACTION_ROLES.has(roleOf(el)) || endsInDeed || textsOfRow(el).some(text => values.includes(text));
  const parts = labelledName(el) ? [] : partsOf(el);
  if (isAction) return withGaps(name, parts, values, variesInAction(el, others, task));
  return withGaps(name, parts, values, TICK_ROLES.has(roleOf(el)) ? variesInTick(others, task) : variesInTitle(others, task));
}

/** The nearest text around an element that holds a value. @param {Element} el @param {string} value @returns {Bearer | null} */
function bearerOf(el, value) {
  if (mentions(targetName(el), value)) return { value, owner: el, textIn: targetName };
  for (const part of ancestorsOf(el)) {
    if (part.matches(BEYOND_ROWS)) break;
    const chunks = chunksAround(part, el).filter(chunk => identifies(chunk) || chunk.text === value && part.matches(ROWS));
    const chunk = chunks.find(({ text }) => text === value) ?? chunks.find(({ text }) => mentions(text, value));
    if (chunk) return { value, owner: chunk.owner, textIn: ownText };
  }
  return null;
}

/** The names of an element's counterparts in the rows of other values, or null if no value picks its row. @param {Element} el @param {Task} task */
function namesInOtherRows(el, task) {
  const bearer = task.values.map(value => bearerOf(el, value)).find(Boolean);
  if (!bearer) return null;
  const isOther = (/** @type {Element[]} */ [other, owner]) => targetRole(other) === targetRole(el) && !mentions(bearer.textIn(owner), bearer.value);
  const others = inOtherRecords([el, bearer.owner], isOther).map(([other]) => other);
  // Rows that link to the same thing, such as their town, count once.
  const isRepeat = (/** @type {Element} */ other, /** @type {number} */ at) => hrefOf(other) !== '' && [el, ...others.slice(0, at)].some(former => hrefOf(former) === hrefOf(other));
  const names = others.filter((other, at) => !isRepeat(other, at)).map(targetName);
  const row = closest(parentOf(el), ROWS);
  return names.length || row && holds(row, bearer.owner) ? names : null;
}

/** The name of an element in a value's row, without what it repeats of that row's record. @param {Element} el @param {string[]} others @param {Task} task */
function nameWithoutRecord(el, others, task) {
  const name = targetName(el);
  if (others.length && others.every(other => other === name)) return name;
  const isRepeated = (/** @type {string} */ text) => text !== name && text.length > 1 && mentions(name, text) && !isAskedFor(text, task);
  const repeated = textsOfRow(el).filter(isRepeated).sort((a, b) => b.length - a.length)[0];
  const plain = repeated ? name.replace(wholeValue(repeated), ANY_WORDS) : name;
  const isRecords = (/** @type {string} */ number) => others.length > 0 || !doesSomething(el) || looksLikeRecords(number, name) || textsOfRow(el).some(text => mentions(text, number));
  const widened = plain.replace(NUMBER, number => (isRecords(number) && !isAskedFor(number, task) ? ANY_NUMBER : number));
  if (ACTION_ROLES.has(roleOf(el)) || isAskedFor(name, task) || others.some(other => widened !== name && fits(other, el, widened))) return widened;
  if (targetRole(el) === 'generic' && !actsByItself(el) && others.length > 0) return ANY_WORDS;
  const row = closest(el, ROWS);
  const isTitle = row !== null && chunksOf(row).find(identifies)?.control === el && others.length > 0 && !others.includes(name);
  const isDetail = differAsData([name, ...others]) && !spellsDeed(el);
  return isDetail || isTitle && new Set(others).size === others.length ? ANY_WORDS : widened;
}

/** Whether a link's words may be what it does: a script works it, or its address has those words beside an id, as /orders/7/ship has. @param {Element} el */
function spellsDeed(el) {
  const name = targetName(el).toLowerCase(), address = hrefOf(el).toLowerCase();
  if (roleOf(el) !== 'link' || /[\d@]/.test(name)) return false;
  return address === '' || /\d/.test(address) && mentions(address, name.split(' ')[0]) && name.split(' ').length === 1;
}

/** Whether a control draws its own list or calendar, and may be named after what is chosen in it. @param {Element} el */
function showsItsChoice(el) {
  if (el.localName === 'select') return false;
  if (roleOf(el) === 'combobox' || el.ariaHasPopup === 'listbox') return true;
  return roleOf(el) === 'button' && (el.ariaHasPopup ?? el.ariaExpanded) !== null && (labelsOf(el).length > 0 || textBefore(el).isLabel === true);
}

/** The name of such a control without its present value. @param {Element} el */
function nameWithoutChoice(el) {
  const name = targetName(el), shown = el instanceof HTMLInputElement ? squeeze(el.value) : textOf(el);
  const chosen = [shown, ...chunksOf(el).map(chunk => chunk.text)].find(text => text && mentions(name, text));
  const rest = chosen ? name.replace(wholeValue(chosen), ANY_WORDS) : name;
  // A placeholder often gives way to the choice, so a label counts for more.
  const onlyPlaceholder = !labelledName(el) && !nativeName(el) && textBefore(el).firm;
  const namedByOwnPart = el.getAttribute('aria-labelledby')?.split(/\s+/).every(id => holds(el, referredTo(el, id)));
  return onlyPlaceholder || namedByOwnPart || !/\p{L}/u.test(rest) ? ANY_WORDS : rest;
}

/** A link's name without the counts that stand in brackets or in a badge. @param {Element} el @param {Task} task */
function nameWithoutCounts(el, task) {
  const name = targetName(el);
  const badges = partsOf(el).length > 1 ? partsOf(el).filter(part => /^\d+\+?$/.test(part)).map(part => part.replace('+', '')) : [];
  const isCount = (/** @type {string} */ number) => badges.includes(number) || name.includes(` (${number})`) || name.includes(` (${number}+)`);
  return /\p{L}/u.test(name) ? name.replace(NUMBER, number => (isCount(number) && !isAskedFor(number, task) ? ANY_NUMBER : number)) : name;
}

/** The name that would find an element for other values too. It may fit too many, in which case the exact name is used. @param {Element} el @param {Task} task */
function lastingName(el, task) {
  const name = targetName(el);
  if (!name || GAP.test(name)) return name;
  if (showsItsChoice(el)) return nameWithoutChoice(el);
  const values = task.values.filter(value => mentions(name, value));
  if (values.length) return nameAroundValues(el, values, task);
  const others = namesInOtherRows(el, task);
  if (others) return nameWithoutRecord(el, others, task);
  return COUNTED_ROLES.has(roleOf(el)) ? nameWithoutCounts(el, task) : name;
}

/**
 * The cell that a person uses by pointing at its text, in a row that a value picks. Its text is the record's, so its column finds it.
 * @param {Element} el @param {Task} task @returns {Element | null}
 */
function cellUsed(el, task) {
  const place = placeInTable(el);
  if (!place || targetRole(el) !== 'generic' || columnNumberOf(el) < 0 || textOf(el) !== textOf(place.cell)) return null;
  const holdsValue = (/** @type {Chunk} */ chunk) => task.values.some(value => mentions(chunk.text, value));
  if (chunksOf(place.cell).some(holdsValue) || !chunksOfRow(place.row).some(holdsValue)) return null;
  return actsByItself(el) ? null : place.cell;
}

/** Whether a text without a role is a control of its own, and not just a part of its cell or its card. @param {Element} el */
function actsByItself(el) {
  const wrappers = [el, ...ancestorsOf(el)], end = wrappers.findIndex(up => up.matches(CELLS) || textOf(up) !== textOf(el));
  return targetRole(el) === 'generic' && wrappers.slice(0, Math.max(end, 0)).some(up => takesClick(up) || listedIcons.has(up) || up.matches('a, svg, img, i'));
}
