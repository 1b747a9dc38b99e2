package contract

import (
	"cmp"
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// learner gives the fields of one step's write their origins.
type learner struct {
	scene Scene
	lead  lead
	// before is the page before the record was led to, and again is the step's page on a second load, if there was one.
	before observed.Holdings
	again  *observed.Holdings
	// comesBack is set if the form shows what was saved when it is loaded again, as settings do.
	comesBack bool
	// data is all that came with the record, and entries the part of it that names an input.
	data, entries bag
	// fields are those of the write, and setters has what has been found out about the page's controls.
	fields  []skill.Pair
	setters map[observed.ElementID]setBy
}

func newLearner(s Scene, again *observed.Holdings) *learner {
	l := &learner{scene: s, lead: s.lead(), again: again, entries: s.entries(), setters: map[observed.ElementID]setBy{}}
	l.before, l.comesBack = s.before(l.lead), s.comesBack(again)
	fetchedAfter := s.current().At
	switch {
	case l.lead.byStart, l.comesBack:
		fetchedAfter = 0
	case l.lead.found():
		fetchedAfter = s.Notes[l.lead.steps[0]].At
	}
	l.data = s.recordData(fetchedAfter)
	return l
}

// Learn returns a write of the scene's last step with its contract, and with * in its path where the record stands.
// again is that step's page on a second load, after the write. It may be nil.
func Learn(s Scene, write skill.Write, r observed.Request, again *observed.Holdings) skill.Write {
	l := newLearner(s, again)
	l.data = append(l.data, s.answersBefore(r)...)
	address := s.Blanker.Fold(r.URL)
	write.Path = write.Path.Widened(address, l.isRecordsSegment)
	l.fields = slices.Concat(write.Path.Variables(address), s.fieldsOf(r, l.keepsWhole))

	var learned []learnedField
	for _, field := range l.fields {
		term := l.explain(field, r)
		term.Field = l.nameOf(field)
		if term.Origin == skill.OriginFixed && term.Sensitive() != "" {
			term.Value, term.Form, term.Digest = "", "", s.Digest(field.Value)
		}
		if field.Value != "" || term.Origin == skill.OriginRecord {
			learned = append(learned, learnedField{Term: term, sent: field})
		}
	}
	learned = l.learnTicks(learned)
	l.noteChances(learned)
	l.adoptOrphans(learned)
	l.noteExistence(learned)
	l.noteSplitDate(learned)
	write.Contract, write.Carries = &skill.Contract{Terms: s.screened(l.withUnsentControls(learned)), FixedPath: write.Path.Shared > 0 && !l.lead.found()}, nil
	return write
}

type learnedField struct {
	skill.Term
	sent skill.Pair
}

// keepsWhole reports whether a text that happens to be JSON is one value to the person, or to the form.
func (l *learner) keepsWhole(whole skill.Pair) bool {
	isInput := slices.ContainsFunc(l.scene.inputs(), func(template string) bool { return sameText(l.scene.Values.Fill(template), whole.Value) })
	return isInput || slices.ContainsFunc(controlsNamed(l.scene.current().Page, whole.Name), func(c observed.FormField) bool {
		return holdsValue(c, whole.Value) && l.setBy(c) == byRecord
	})
}

// nameOf keeps an input in a field's name only if a step pointed at it. A field that is typed into has its name by chance.
func (l *learner) nameOf(field skill.Pair) string {
	blanked := l.scene.nameWithInputs(field.Name)
	pointedAt := slices.ContainsFunc(l.scene.Notes, func(n Note) bool {
		slots := skill.Step{Value: strings.Join(Pointing(n.Step), " ")}.Slots()
		return slices.ContainsFunc(skill.Step{Value: blanked}.Slots(), func(slot int) bool { return slices.Contains(slots, slot) })
	})
	outsideRows := slices.ContainsFunc(controlsNamed(l.scene.current().Page, field.Name), func(c observed.FormField) bool {
		return !slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return slices.Contains(n.Row.Controls, c.ID) })
	})
	if pointedAt && !outsideRows && !isPath(field.Name) {
		return blanked
	}
	return cmp.Or(l.scene.nameWithRow(field.Name), l.scene.plainName(field.Name))
}

// explain finds the origin of one value. The order matters: what is known for certain comes before what only looks so.
func (l *learner) explain(field skill.Pair, r observed.Request) skill.Term {
	switch {
	case field.Name == unreadField:
		return l.scene.fixed(field.Value)
	case l.scene.Blanker.IsPieceOfSecret(field.Value):
		return generatedTerm("")
	}
	control, by, isControl := l.controlOf(field)
	if term, found := l.scene.dayOfDate(field.Value); found && (!isControl || by != byPage) {
		return term
	}
	if isControl && by == byPage && !l.inPointedRow(control) {
		return l.explainDefault(field, control)
	}
	if isControl && by == byRecord && !l.isMadeAmount(field.Value) {
		return l.explainRecordsControl(field, control)
	}
	if isControl && by == byStep && l.countsRecordsLines(control, field.Value) {
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InControl, Filled: true}
	}
	for _, find := range []func(skill.Pair) (skill.Term, bool){l.idLikeInput, l.inputOrigin, l.rowOrigin, l.looseInputOrigin} {
		if term, found := find(field); found {
			return term
		}
	}
	switch {
	case isControl && by == byInput:
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InControl, Filled: control.Hidden && field.Value != "", Follows: l.inputBehind(control)}
	case isControl && by == byPage: // every row has the same
		return l.explainDefault(field, control)
	case isControl && by == byStep:
		return l.explainEntered(field, control)
	}
	return l.explainUnseen(field, r)
}

// controlOf returns the form's field that sent a value, and what set it.
func (l *learner) controlOf(field skill.Pair) (control observed.FormField, by setBy, found bool) {
	for _, c := range controlsNamed(l.scene.current().Page, field.Name) {
		tickedAsFlag := c.Ticks && (field.Value == "true" && len(c.Values) > 0 || field.Value == "false" && len(c.Values) == 0)
		if !holdsValue(c, field.Value) && !tickedAsFlag {
			continue
		}
		// Each row may have a field of the name. The one that was acted on counts.
		if setter := l.setBy(c); !found || setter == byStep || l.inPointedRow(c) {
			control, by, found = c, setter, true
		}
	}
	return control, by, found
}

func (l *learner) inPointedRow(c observed.FormField) bool {
	return slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return n.pointsAtRecord() && slices.Contains(n.Row.Controls, c.ID) })
}

func (l *learner) inputOrigin(field skill.Pair) (skill.Term, bool) {
	switch term, found := l.scene.wholeInput(field.Value); {
	case found && isPath(field.Name) && term.Form == skill.AsNumber && isAmount(field.Value): // a version, such as /api/2.0
	case found && field.Value != "":
		return term, true
	case field.File: // a file that the page has named itself
		return skill.Term{Origin: skill.OriginGenerated}, true
	}
	return skill.Term{}, false
}

func (l *learner) looseInputOrigin(field skill.Pair) (skill.Term, bool) {
	if l.scene.wasVisited(field.Value) {
		return skill.Term{Origin: skill.OriginGenerated, Form: skill.AsAddress}, true
	}
	if term, found := l.scene.partOfText(field.Value); found || l.lead.found() && !l.lead.onlyMade {
		return term, found
	}
	return l.scene.multipleOfInput(field.Value)
}

// explainEntered explains a field that a step has set, and whose value is no input in any spelling that Rote knows.
func (l *learner) explainEntered(field skill.Pair, c observed.FormField) skill.Term {
	rewritten := slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return n.Row.Element == c.ID && n.types() && skill.HasSlot(n.entered()) })
	if rewritten {
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InControl, Filled: true}
	}
	return l.scene.fixed(field.Value)
}

// fixed keeps a value, or its keyed hash if it is sensitive or long.
func (s Scene) fixed(value string) skill.Term {
	if len(value) > longestLiteral || !s.Blanker.MayStore(value) || len(skill.References(value)) > 0 {
		return skill.Term{Origin: skill.OriginFixed, Digest: s.Digest(value)}
	}
	return skill.Term{Origin: skill.OriginFixed, Value: value}
}

// screened hashes the fixed values that are sensitive because of their field's name, such as a password or a phone number.
func (s Scene) screened(terms []skill.Term) []skill.Term {
	for i, term := range terms {
		if term.Origin == skill.OriginFixed && term.Value != "" && term.Form == "" && term.Sensitive() != "" {
			terms[i].Value, terms[i].Digest = "", s.Digest(term.Value)
		}
	}
	return terms
}

// noteChances marks each field that may have held a short input or id by chance, since another field holds it too.
func (l *learner) noteChances(learned []learnedField) {
	for i, field := range learned {
		followsRow := field.Source == skill.InRecordRow && l.mayBeInRowByChance(field.sent) ||
			field.Source == skill.InEntry && field.Filled && isShort(field.sent.Value)
		followsInput := field.Origin == skill.OriginInput && field.Source == "" && field.Form != skill.AsTick && (isShort(l.scene.Values.Fill(field.Value)) || field.Factor != "")
		_, by, isControl := l.controlOf(field.sent)
		if !followsRow && !followsInput || isControl && by == byStep || !l.scene.Blanker.MayStore(field.sent.Value) {
			continue
		}
		rivals := slices.Delete(slices.Clone(learned), i, i+1)
		if slices.ContainsFunc(rivals, func(other learnedField) bool { return vouchesFor(other.Term, field.Term) }) {
			learned[i].Chance = field.sent.Value
		}
	}
}

// mayBeInRowByChance reports whether a row has a short value, or a word out of sight, under another name than the field's.
func (l *learner) mayBeInRowByChance(field skill.Pair) bool {
	rows := l.scene.rows()
	return (isShort(field.Value) || isWord(field.Value) && !rows.shows(field.Value)) && !rows.names(field.Name, field.Value)
}

// vouchesFor reports whether one term's value shows that the input or the row of another has reached the write.
func vouchesFor(other, term skill.Term) bool {
	if term.Source == skill.InEntry {
		return other.Origin == skill.OriginRecord || other.Origin == skill.OriginInput
	}
	if term.Origin == skill.OriginRecord {
		return other.Source == term.Source || other.Origin == skill.OriginInput && other.Chance == "" && isPath(other.Field)
	}
	return other.Origin == term.Origin && other.Value == term.Value
}

// withUnsentControls returns the terms, and one for each box of the record's form that is not ticked, since another record's may be.
func (l *learner) withUnsentControls(learned []learnedField) []skill.Term {
	terms := []skill.Term{}
	add := func(term skill.Term) {
		if !takesMany(term) || !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	forms := map[observed.ElementID]bool{}
	for _, field := range learned {
		add(field.Term)
		if control, _, isControl := l.controlOf(field.sent); isControl && control.Name == field.sent.Name {
			forms[control.Form] = true
		}
	}
	for _, c := range l.scene.current().Page.Controls {
		if len(c.Values) == 0 && c.Name != "" && forms[c.Form] && l.setBy(c) == byRecord {
			add(skill.Term{Field: l.scene.plainName(c.Name), Origin: skill.OriginRecord, Source: skill.InControl})
		}
	}
	return terms
}

// takesMany reports whether a term explains any number of values. A record may have any number of tags, and has only one id.
func takesMany(term skill.Term) bool {
	isOneID := term.Source == skill.InRecordRow || term.Source == "" || term.Source == skill.InEntry && term.Filled
	return term.Origin == skill.OriginAny || term.Origin == skill.OriginRecord && !isOneID
}
