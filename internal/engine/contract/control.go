package contract

import (
	"slices"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
)

// setBy says what gave a form's field its value.
type setBy int

const (
	// byPage is a default.
	byPage setBy = iota
	// byRecord is a value that came with the record.
	byRecord
	// byStep is what a step entered, or what a step that takes no input made of the field.
	byStep
	// byInput is what the page made of the field in answer to an input, such as a hidden id after a pick.
	byInput
)

func controlByID(page observed.Holdings, id observed.ElementID) (observed.FormField, bool) {
	at := slices.IndexFunc(page.Controls, func(c observed.FormField) bool { return c.ID == id })
	if at < 0 {
		return observed.FormField{}, false
	}
	return page.Controls[at], true
}

// controlsNamed returns the fields that a write's field may be, going by the name. A script often sends a field under the last word of its name.
func controlsNamed(page observed.Holdings, field string) []observed.FormField {
	inQuery := strings.TrimPrefix(field, "?")
	exact := controlsWhose(page, func(name string) bool { return name == field || name == inQuery })
	if key := keyOf(field); len(exact) == 0 && key != "" && !isPath(field) {
		return controlsWhose(page, func(name string) bool { return keyOf(name) == key })
	}
	return exact
}

func controlsWhose(page observed.Holdings, nameFits func(string) bool) (controls []observed.FormField) {
	for _, c := range page.Controls {
		if nameFits(c.Name) {
			controls = append(controls, c)
		}
	}
	return controls
}

func holdsValue(c observed.FormField, value string) bool {
	return slices.ContainsFunc(c.Values, func(held string) bool { return sameText(held, value) })
}

// setBy explains the present value of a form's field.
func (l *learner) setBy(c observed.FormField) setBy {
	setter, known := l.setters[c.ID]
	if !known {
		setter = l.findSetter(c)
		l.setters[c.ID] = setter
	}
	return setter
}

func (l *learner) findSetter(c observed.FormField) setBy {
	if l.enteredInto(c) {
		return byStep
	}
	changer, changed := l.changedBy(c)
	switch {
	case changed && slices.Contains(l.lead.steps, changer):
		return byRecord
	case changed && l.answersInput(changer):
		return byInput
	case changed && l.existedAt(changer, c):
		return byStep
	case l.cameWithRecord(c), l.comesBack && l.inEnteredForm(c):
		return byRecord
	}
	return byPage
}

// enteredInto reports whether a step has set a field. The page may have drawn the field again since.
func (l *learner) enteredInto(c observed.FormField) bool {
	return slices.ContainsFunc(l.scene.Notes, func(n Note) bool {
		if !n.Step.Action.Has(skill.SetsField | skill.TakesFile) {
			return false
		}
		entered, _ := controlByID(n.Page, n.Row.Element)
		_, remains := controlByID(l.scene.current().Page, entered.ID)
		return entered.ID == c.ID || !remains && !c.Ticks && c.Name != "" && c.Name == entered.Name && c.ID.Document == entered.ID.Document
	})
}

func (l *learner) inEnteredForm(c observed.FormField) bool {
	return slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return n.Step.Action.Has(skill.SetsField) && n.Row.Form == c.Form })
}

// changedBy returns the last step during which a field came to hold its value, on the same page.
func (l *learner) changedBy(c observed.FormField) (note int, changed bool) {
	document := l.scene.current().Page.Document
	for i := len(l.scene.Notes) - 2; i >= 0 && l.scene.Notes[i].Page.Document == document; i-- {
		former, existed := controlByID(l.scene.Notes[i].Page, c.ID)
		redrawn := !existed && c.Name != "" && slices.ContainsFunc(l.scene.Notes[i].Page.Controls, func(old observed.FormField) bool {
			return old.Name == c.Name && slices.Equal(old.Values, c.Values)
		})
		if !redrawn && (!existed || !slices.Equal(former.Values, c.Values)) {
			return i, true
		}
	}
	return 0, false
}

func (l *learner) existedAt(note int, c observed.FormField) bool {
	_, existed := controlByID(l.scene.Notes[note].Page, c.ID)
	return existed
}

// answersInput reports whether a step entered or pointed at an input, or only confirmed one that the step before it typed.
func (l *learner) answersInput(note int) bool {
	step := l.scene.Notes[note].Step
	confirms := note > 0 && step.Action.Has(skill.UsesFocus) && skill.HasSlot(l.scene.Notes[note-1].entered())
	return confirms || skill.HasSlot(l.scene.Notes[note].entered()) || l.scene.Notes[note].pointsAtRecord() || step.Action.Has(skill.TakesFile)
}

// inputBehind returns the slot that a step had entered or picked as a field came to hold its value, as a template, or "".
func (l *learner) inputBehind(c observed.FormField) string {
	changer, changed := l.changedBy(c)
	if !changed {
		return ""
	}
	if l.scene.Notes[changer].Step.Action.Has(skill.UsesFocus) && changer > 0 {
		changer--
	}
	return onlySlot(l.scene.Notes[changer].Step.Enters())
}

// onlySlot returns a template's slot without the words around it, or "" unless it has exactly one.
func onlySlot(template string) string {
	if slots := (skill.Step{Value: template}).Slots(); len(slots) == 1 {
		return skill.SlotTemplate(slots[0])
	}
	return ""
}

// cameWithRecord reports whether a field that no step has changed belongs to the record.
func (l *learner) cameWithRecord(c observed.FormField) bool {
	for i, note := range l.scene.Notes {
		switch {
		case !note.pointsAtRecord(), l.scene.isOnRecordsPage(i):
		case slices.Contains(note.Row.Controls, c.ID):
			return !c.Hidden // rowOrigin decides those, by the other rows
		case c.Ticks && note.Row.Option && l.lead.byRow: // the other labels or groups of a record that was opened
		case slices.Contains(note.Row.OtherControls, c.ID):
			return !c.Ticks // a tick in another row would make the write act on that row too
		}
	}
	if !l.lead.found() {
		return false
	}
	former, existed := controlByID(l.before, c.ID)
	if !existed {
		return !l.isFurniture(c)
	}
	return c.Visible && !former.Visible || !c.Hidden && l.formWasFilled(c.Form)
}

// isOnRecordsPage reports whether a step names the record that an earlier one has opened, on a page that lists no others.
// What stands around its target is then that record's page, and no row.
func (s Scene) isOnRecordsPage(note int) bool {
	own := s.Notes[note]
	return len(own.Row.Others) == 0 && slices.ContainsFunc(s.Notes[:note], func(earlier Note) bool {
		return earlier.Page.Document != own.Page.Document && slices.Equal(Pointing(earlier.Step), Pointing(own.Step))
	})
}

// isFurniture reports whether a hidden field was on the page before the record too, as the id of a workspace is.
func (l *learner) isFurniture(c observed.FormField) bool {
	alike := slices.DeleteFunc(slices.Clone(l.before.Controls), func(old observed.FormField) bool { return old.Name != c.Name })
	if !c.Hidden || len(alike) == 0 || holdsValue(c, "") {
		return false
	}
	inRow := func(old observed.FormField) bool {
		return slices.ContainsFunc(l.scene.Notes, func(n Note) bool { return slices.Contains(n.Row.Controls, old.ID) })
	}
	return !slices.ContainsFunc(alike, func(old observed.FormField) bool { return !slices.Equal(old.Values, c.Values) || inRow(old) })
}

// formWasFilled reports whether a step that led to the record, from outside a form, put other values into that form.
func (l *learner) formWasFilled(form observed.ElementID) bool {
	return slices.ContainsFunc(l.scene.current().Page.Controls, func(c observed.FormField) bool {
		if c.Form != form {
			return false
		}
		changer, changed := l.changedBy(c)
		if !changed || !slices.Contains(l.lead.steps, changer) {
			return false
		}
		// A picker that the form itself has opened fills in one field, and brings no record.
		return !slices.ContainsFunc(l.scene.Notes[:changer+1], func(n Note) bool { return n.Row.Element == c.ID || form.Handle != 0 && n.Row.Form == form })
	})
}
