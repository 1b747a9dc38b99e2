// Proof at teaching: trying a description with the other values that the page offers, without acting.

/** Another record: the element's counterpart there, and what it shows in place of each value. @typedef {{el: Element, values: Map<string, string>}} Trial */

/** What another record shows where the taught one shows a value, or '' if that cannot be told. @param {Bearer} bearer @param {Element} other */
function valueInPlace({ value, owner, textIn }, other) {
  if (textIn(owner) === value) return textIn(other);
  const parts = labelledName(owner) ? [] : partsOf(owner);
  const template = withGaps(textIn(owner), parts, [value], () => true);
  const [before, after] = template.split(wholeValue(value));
  const pattern = new RegExp(`^${patternSource(before)}(.+?)${patternSource(after ?? '')}$`);
  return pattern.exec(comparedWith(textIn(other), other, template))?.[1] ?? '';
}

/** The nearest other records that have the same control as an element. @param {Element} el @param {Task} task @returns {Trial[]} */
function trialsFor(el, task) {
  const all = task.values.flatMap(value => bearerOf(el, value) ?? []);
  // Values further out, such as that of an outer row, stay as they are.
  const partWith = (/** @type {Bearer} */ bearer) => [el, ...ancestorsOf(el)].findIndex(up => holds(up, bearer.owner));
  const bearers = all.filter(bearer => partWith(bearer) === Math.min(...all.map(partWith)));
  if (!bearers.length) return [];
  const valuesIn = (/** @type {Element[]} */ owners) => new Map(bearers.map((bearer, at) => [bearer.value, valueInPlace(bearer, owners[at])]));
  const isOther = (/** @type {Element[]} */ [other, ...owners]) => {
    const values = [...valuesIn(owners)];
    const isSameControl = targetRole(other) === targetRole(el) && (usable(other) || !usable(el)) && (targetName(el) !== '' || iconOf(other) === iconOf(el));
    return isSameControl && values.every(([, shown]) => shown) && values.some(([value, shown]) => shown !== value);
  };
  return inOtherRecords([el, ...bearers.map(bearer => bearer.owner)], isOther).map(([other, ...owners]) => ({ el: other, values: valuesIn(owners) }));
}

/** A target as a run with other values would have it. @param {Target} target @param {Map<string, string>} values */
function withValues(target, values) {
  const pattern = new RegExp([...values.keys()].sort((a, b) => b.length - a.length).map(value => wholeValue(value).source).join('|'), 'gv');
  const copy = structuredClone(target);
  changeTexts(copy, text => text.replace(pattern, value => values.get(value) ?? value));
  return copy;
}

/** Changes each text of a target that may hold a slot. @param {Target} target @param {(text: string) => string} change */
function changeTexts(target, change) {
  target.name &&= change(target.name);
  if (target.mark && SHOWN_MARKS.includes(target.mark.by)) target.mark.value = change(target.mark.value);
  for (const scope of target.within ?? []) {
    scope.name &&= change(scope.name);
    for (const key of scope.keys ?? []) key.text = change(key.text);
  }
}

/**
 * Tries a description on other records.
 * A counterpart under another name is another control, such as Enable for Disable, unless the names are the records' own.
 * @param {Target} target @param {Element} el @param {Trial[]} trials @returns {{tried: number, passed: number}}
 */
function prove(target, el, trials) {
  const namesAreData = !ACTION_ROLES.has(roleOf(el)) && differAsData([el, ...trials.map(trial => trial.el)].map(targetName));
  const outcome = { tried: 0, passed: 0 };
  for (const trial of trials) {
    const other = withValues(target, trial.values);
    const isSameControl = !other.name || namesAreData || fits(targetName(trial.el), trial.el, other.name);
    const inOtherState = other.mark?.by === 'class' && !other.name && target.role !== 'value' && !hasMark(trial.el, other.mark);
    if (!isSameControl || inOtherState) continue;
    outcome.tried++;
    if (matchesOf(other).some(match => holds(match, trial.el) || holds(trial.el, match) || interchangeable(trial.el, match))) outcome.passed++;
  }
  return outcome;
}

/**
 * A mark from the page's source, with gaps where it spells out the taught record, as "price[41]" and "row-kim" do.
 * That tells even where the page offers no other record.
 * @param {Mark} mark @param {Task} task @returns {Mark}
 */
function withoutRecord(mark, task) {
  if (!['field', 'id', 'testid', 'href'].includes(mark.by)) return mark;
  const spelled = (/** @type {string} */ value) => (value.match(/[\p{L}\p{N}]+/gu) ?? []).join('(?:%20|[^\\p{L}\\p{N}])*');
  const patterns = task.values.map(spelled).filter(Boolean).map(source => new RegExp(`(?<![\\p{L}\\p{N}])${source}(?![\\p{L}\\p{N}])`, 'giu'));
  const value = patterns.reduce((text, pattern) => text.replace(pattern, ANY_WORDS), mark.value);
  return { by: mark.by, value: value.replace(/\d+/g, ANY_NUMBER) };
}
