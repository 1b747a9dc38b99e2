package contract

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// rows returns the values of the rows that inputs have pointed at.
func (s Scene) rows() (values bag) {
	for _, note := range s.Notes {
		if note.pointsAtRecord() {
			values = append(values, note.Row.Own...)
		}
	}
	return values
}

// addresses returns those of the run's pages so far.
func (s Scene) addresses() (values bag) {
	for _, note := range s.Notes {
		values = append(values, skill.Pair{Name: observed.PageAddress, Value: skill.WithoutOrigin(note.From)})
	}
	return values
}

// wasVisited reports whether a value is the address of one of the run's pages, which forms often send in order to lead back to it.
func (s Scene) wasVisited(value string) bool {
	return isAddress(value) && slices.ContainsFunc(s.addresses(), func(page skill.Pair) bool {
		return unescaped(page.Value) == unescaped(skill.WithoutOrigin(value))
	})
}

// rowOrigin finds a value in an option that a step chose, or in a row that an input pointed at.
func (l *learner) rowOrigin(field skill.Pair) (skill.Term, bool) {
	if term, found := l.choiceOrigin(field); found {
		return term, true
	}
	// A value that stands there under the field's name is surer than one that only stands there.
	for _, byName := range []bool{true, false} {
		for _, note := range slices.Backward(l.scene.Notes) {
			switch choice := note.choice(); {
			case choice == "" && !note.pointsAtRecord(), !isRowsOwn(note.Row, field, byName):
			case choice != "" && l.scene.Blanker.MayStore(choice):
				return skill.Term{Origin: skill.OriginInput, Value: choice, Form: skill.AsChoice, Source: skill.InRecordRow}, true
			case choice == "":
				return skill.Term{Origin: skill.OriginRecord, Source: skill.InRecordRow, Filled: isID(field.Value)}, true
			}
		}
	}
	return skill.Term{}, false
}

// choiceOrigin explains the field of a drop-down by the step that chose in it, although a later step's row may hold that field too.
func (l *learner) choiceOrigin(field skill.Pair) (skill.Term, bool) {
	control, _, isControl := l.controlOf(field)
	for _, note := range slices.Backward(l.scene.Notes) {
		choice := note.choice()
		if isControl && note.Row.Element == control.ID && choice != "" && l.scene.Blanker.MayStore(choice) && isRowsOwn(note.Row, field, true) {
			return skill.Term{Origin: skill.OriginInput, Value: choice, Form: skill.AsChoice, Source: skill.InRecordRow}, true
		}
	}
	return skill.Term{}, false
}

// countsRecordsLines reports whether a hidden field came with the record, and has gone up by one as a step added a line to the form.
func (l *learner) countsRecordsLines(c observed.FormField, value string) bool {
	changer, changed := l.changedBy(c)
	if !changed || !c.Hidden || !l.cameWithRecord(c) {
		return false
	}
	former, _ := controlByID(l.scene.Notes[changer].Page, c.ID)
	addedFields := len(l.scene.Notes[changer+1].Page.Controls) > len(l.scene.Notes[changer].Page.Controls)
	by, isSerial := rise(strings.Join(former.Values, ""), value)
	return addedFields && isSerial && by == 1
}

// idLikeInput explains a small number that equals an input which only led to the record. The first issue of a project is
// number 1, and may well have the id 1 and the label 1 too, which the next one does not.
func (l *learner) idLikeInput(field skill.Pair) (skill.Term, bool) {
	input, isInput := l.scene.wholeInput(field.Value)
	wasEntered := slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return n.entered() == input.Value })
	onlyLedThere := isInput && l.lead.found() && (!wasEntered || l.scene.Carries(observed.Request{Request: skill.Request{Body: []skill.Pair{field}}}) != Entered)
	if !onlyLedThere || !isShort(field.Value) || !isInteger(field.Value) || isPath(field.Name) {
		return skill.Term{}, false
	}
	namedInPage := bag(l.scene.current().Page.Values).names(field.Name, field.Value) && !l.scene.rows().names(field.Name, field.Value)
	if namedInPage {
		return skill.Term{Origin: skill.OriginRecord, Source: skill.InPage, Filled: true}, true
	}
	return l.rowOrigin(field)
}

// isRowsOwn reports whether a value belongs to one row. What every row has out of sight, such as a verb or a token, belongs to none.
func isRowsOwn(row observed.Row, field skill.Pair, byName bool) bool {
	own := bag(row.Own)
	hasIt := func(values []skill.Pair) bool {
		if own.names(field.Name, field.Value) {
			return bag(values).names(field.Name, field.Value)
		}
		// A small number stands somewhere in most rows, so it counts only in the attribute that it is the whole of.
		if at := slices.IndexFunc(own, func(pair skill.Pair) bool { return pair.Value == field.Value }); at >= 0 && isShort(field.Value) {
			return slices.Contains(values, own[at])
		}
		return bag(values).has(field.Value) || bag(values).mentions(field.Value)
	}
	switch {
	case field.Value == "", byName && !own.names(field.Name, field.Value), !hasIt(row.Own):
		return false
	case len(row.Others) > 0 && slices.ContainsFunc(row.Others, func(other []skill.Pair) bool { return !hasIt(other) }):
		return true
	case len(row.Others) > 0:
		return !isWord(field.Value) && own.shows(field.Value)
	}
	// With no row to compare, a word is taken for a verb unless the row shows it, or it is an option's only value.
	return !isWord(field.Value) || own.shows(field.Value) || len(row.Own) == 1 || row.Option
}

// isRecordsSegment reports whether a part of a path that has no digit is nevertheless the record's.
func (l *learner) isRecordsSegment(segment string) bool {
	differsByRow := slices.ContainsFunc(l.scene.Notes, func(n Note) bool {
		return (n.pointsAtRecord() && len(n.Row.Others) > 0 || n.choice() != "") && isRowsOwn(n.Row, skill.Pair{Value: segment}, false)
	})
	// The site's own words for its resources and verbs are in small letters, and may stand in a record's data too.
	isName := segment != strings.ToLower(segment) || strings.ContainsAny(segment, " .")
	return differsByRow || isName && l.data.has(segment)
}

// explainRecordsControl explains a field of a form that came with the record.
func (l *learner) explainRecordsControl(field skill.Pair, c observed.FormField) skill.Term {
	if c.Hidden && isToken(field.Value) && !uuid.MatchString(field.Value) {
		return skill.Term{Origin: skill.OriginGenerated, Form: skill.AsToken}
	}
	// A hidden field that a step has filled in may gather a selection, and must then hold no more than what the step pointed at.
	if _, existed := controlByID(l.before, c.ID); c.Hidden && existed {
		for _, find := range []func(skill.Pair) (skill.Term, bool){l.inputOrigin, l.rowOrigin} {
			if term, found := find(field); found {
				return term
			}
		}
	}
	if c.Hidden && !l.lead.byInput && !l.comesBack && l.showsAsPrice(field.Value) {
		return l.explainPrice(field.Value)
	}
	term := skill.Term{Origin: skill.OriginRecord, Source: skill.InControl}
	// A record that was asked for by name need not exist. Only its hidden version or time then tells creating from overwriting.
	mayNotExist := !l.lead.byRow && !l.comesBack
	if c.Hidden && (mayNotExist || isTime(field.Value, l.scene.Now)) {
		term.Filled, term.Blank = isVersion(field.Value), field.Value == ""
	}
	return term
}

// explainPrice explains a hidden price on a page that no input has picked. Only another start address may bring another.
func (l *learner) explainPrice(value string) skill.Term {
	for _, find := range []func(string) (skill.Term, bool){l.scene.wholeInput, l.scene.multipleOfInput} {
		if term, found := find(value); found {
			return term
		}
	}
	term := l.scene.fixed(value)
	if l.lead.byStart { // it is a record's value, which is never spelled out
		term = skill.Term{Origin: skill.OriginFixed, Digest: l.scene.Digest(value)}
	}
	term.Source = skill.InControl
	return term
}

// isVersion reports whether a value could say which state of a record a form was made from.
func isVersion(value string) bool {
	value = strings.Trim(value, `"`)
	return isID(value) || isDate(value) || isToken(value)
}

// isMadeAmount reports whether a value is a price on a page that only the run's own write led to. No input chose such a price.
func (l *learner) isMadeAmount(value string) bool {
	return l.lead.onlyMade && (isAmount(value) || l.showsAsPrice(value))
}

// showsAsPrice reports whether a number stands in a text with a currency. A short one must be that text's only number, since it may be a count.
func (l *learner) showsAsPrice(value string) bool {
	return (isInteger(value) || isAmount(value)) && slices.ContainsFunc(l.scene.current().Page.Values, func(pair skill.Pair) bool {
		if pair.Name != observed.PageText || !currency.MatchString(pair.Value) {
			return false
		}
		return bag{pair}.has(value) && (!isShort(value) || len(notation.Numbers(pair.Value)) == 1)
	})
}

// recordOrigin finds a value that no field of a form holds among all else that came with the record.
func (l *learner) recordOrigin(field skill.Pair) (skill.Term, bool) {
	term, name, value := skill.Term{Origin: skill.OriginRecord, Filled: isPath(field.Name)}, field.Name, field.Value
	page := bag(l.scene.current().Page.Values)
	isHidden := bag(l.scene.current().Row.Self).mentions(value) || l.scene.rows().has(value) && !l.scene.rows().shows(value)
	isOwnVerb := isWord(value) && isHidden && !l.data.names(name, value)
	// A script may call an id anything, and a path calls it nothing.
	isBareID := isID(value) && (isPath(name) || l.lead.found())
	switch {
	case isOwnVerb, l.isMadeAmount(value):
		return term, false
	case l.lead.found() && isID(value) && (l.scene.addresses().holds(name, value) || isPath(name) && l.scene.addresses().has(value)):
		term.Source = skill.InAddresses
	case isID(value) && l.entries.names(name, value):
		term.Source = skill.InEntry
	case isID(value) && !l.data.names(name, value) && l.isRenamedInEntry(value):
		term.Source, term.Filled = skill.InEntry, true
	case l.data.holds(name, value), isPath(name) && l.data.has(value):
		term.Source = skill.InData
	case l.lead.found() && page.holds(name, value) && !bag(l.before.Values).holds(name, value):
		term.Source = skill.InPage
	case l.heldByRecordsControl(value):
		term.Source = skill.InPage
	case isBareID && isPath(name) && l.lead.found():
	default:
		return term, false
	}
	return term, true
}

// isRenamedInEntry reports whether the record's entry has a value which the write does not already send under the entry's own name for it.
func (l *learner) isRenamedInEntry(value string) bool {
	return value != "0" && slices.ContainsFunc(l.entries, func(pair skill.Pair) bool {
		isSent := func(field skill.Pair) bool { return field.Value == value && bag{pair}.names(field.Name, value) }
		return bag{pair}.has(value) && (!isShort(value) || !slices.ContainsFunc(l.fields, isSent))
	})
}

// heldByRecordsControl is for a script that sends a form's field under another name.
func (l *learner) heldByRecordsControl(value string) bool {
	return value != "" && slices.ContainsFunc(l.scene.current().Page.Controls, func(c observed.FormField) bool {
		if !holdsValue(c, value) {
			return false
		}
		by := l.setBy(c)
		return by == byInput || by == byRecord && isDistinctive(value)
	})
}

// wasOnPageAtFirst reports whether the page had a value before any step acted on it.
func (l *learner) wasOnPageAtFirst(field skill.Pair) bool {
	first := slices.IndexFunc(l.scene.Notes, func(n Note) bool { return n.Page.Document == l.scene.current().Page.Document })
	values := bag(l.scene.Notes[first].Page.Values)
	return values.holds(field.Name, field.Value) || isWord(field.Value) && values.mentions(field.Value)
}
