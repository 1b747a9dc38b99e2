package skill

import (
	"regexp"
	"slices"
	"strings"
)

var (
	entryRoles    = wordSet("textbox searchbox combobox listbox spinbutton slider file")
	boxRoles      = wordSet("checkbox radio switch")
	controlRoles  = wordSet("button link menuitem tab generic")
	trailingCount = regexp.MustCompile(`\s*[(\[]\d+\+?[)\]]|\s+\d+\+?$|^\d+\+?\s+`)
)

func isEntryField(t *Target) bool { return entryRoles[t.Role] }

func (t *Target) within(kind ScopeKind) bool {
	return slices.ContainsFunc(t.Within, func(s Scope) bool { return s.Kind == kind })
}

// rulesOut reports a sign that a candidate is another control, however alike the two are.
func (s healSearch) rulesOut(candidate *Candidate) bool {
	want, have := s.want, &candidate.Target
	stoodBeside := slices.Contains(want.Hints.Others, have.Name) || slices.Contains(want.Hints.Beside, candidate.Checksum)
	switch {
	case stoodBeside && have.Name != want.Name, negates(want.Name, have.Name):
		return true
	case want.within(InDialog) && !have.within(InDialog): // the dialog has not opened, and the page behind it has such a control too
		return true
	case controlRoles[want.Role]:
		return !controlRoles[have.Role] || sendsOtherwise(want, have) || !keepsNumbers(want.Name, have.Name, s.task)
	case HasSlot(s.template.Name) && want.Name != have.Name:
		return true
	case boxRoles[want.Role]:
		// A box's label is its whole meaning, so its form name is not enough if the label now says the opposite.
		return !boxRoles[have.Role] || want.Hints.Field != have.Hints.Field || want.Hints.Submits != have.Hints.Submits || opposes(want.Name, have.Name)
	}
	otherSecrecy := (want.Hints.Type == "password") != (have.Hints.Type == "password")
	return !isEntryField(want) || !isEntryField(have) || otherSecrecy || namesRival(want.Name, have.Name)
}

// sendsOtherwise reports a sign in the markup that two buttons or links do different things.
func sendsOtherwise(want, have *Target) bool {
	differ := func(a, b string) bool { return a != "" && b != "" && markIn(want, a) != markIn(want, b) }
	w, h := want.Hints, have.Hints
	return differ(w.Field, h.Field) || differ(w.Submits, h.Submits) || differ(w.Href, h.Href) || (w.Type == "reset") != (h.Type == "reset")
}

// asReworded reports whether the page itself shows a candidate to be the target: by its form name, or by the words of its name.
func (s healSearch) asReworded(have *Target) (Heal, bool) {
	want := s.want
	w, h := want.Hints, have.Hints
	switch {
	case controlRoles[want.Role]:
		heal, ok := s.asRewordedControl(have)
		return heal, ok && sameGroups(want, have)
	case boxRoles[want.Role]:
		return Heal{Certain: true}, w.Field != "" || holdsWords(want.Name, have.Name)
	case w.Field != "":
		return Heal{Certain: true}, w.Field == h.Field && (w.Form == h.Form || sameGroups(want, have))
	}
	sameName := want.Name != "" && want.Name == have.Name
	return Heal{}, sameGroups(want, have) && (sameName || holdsWords(want.Name, have.Name) && sameIdentity(w, h))
}

func (s healSearch) asRewordedControl(have *Target) (Heal, bool) {
	want := s.want
	same := sameIdentity(want.Hints, have.Hints)
	switch {
	case want.Name == "":
		knownByID := want.Hints.ID != "" && want.Mark != nil && want.Mark.By != "icon"
		return Heal{}, knownByID && want.Hints.ID == have.Hints.ID && have.Name == ""
	case want.Name == have.Name:
		return Heal{}, true
	case want.Role == have.Role && trailingCount.ReplaceAllString(want.Name, "") == trailingCount.ReplaceAllString(have.Name, ""):
		// After a slot's value, a count that was not there in teaching is part of another name: "Bob (2)".
		namesAnother := HasSlot(s.template.Name) && !countInName.MatchString(s.template.Name)
		isCount := countInName.MatchString(want.Name) || countInName.MatchString(have.Name) || same
		return Heal{CountOnly: true, Certain: true}, isCount && !namesAnother
	case HasSlot(s.template.Name): // a name that holds a value is matched exactly: "Delete Bob" is not "Delete Bob Junior"
		return Heal{}, false
	case len(wordDifference(want.Name, have.Name)) == 0 && !slices.Equal(numbersOf(want.Name), numbersOf(have.Name)):
		return Heal{CountOnly: true}, !statesMeasure(want.Name) && (same || !strings.ContainsAny(want.Name, "#№"))
	}
	return Heal{}, holdsWords(want.Name, have.Name) && !changesDeed(want.Name, have.Name)
}

// statesMeasure reports whether a name's number says how much is done, as in "Refund 10%" or "Extend by 30 days".
func statesMeasure(name string) bool {
	return strings.Contains(name, "%") || len(meaningsOf(wordsOf(name), durations)) > 0
}

// sameGroups requires each taught group, dialog and section to be around the candidate, under the same or a reworded name.
func sameGroups(want, have *Target) bool {
	return !slices.ContainsFunc(want.Within, func(scope Scope) bool {
		isThere := slices.ContainsFunc(have.Within, func(other Scope) bool { return sameGroup(scope, other) })
		return scope.Kind != InRow && scope.Kind != OnPage && !isThere
	})
}

func sameGroup(a, b Scope) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Name == b.Name:
		return true
	}
	reworded := holdsWords(a.Name, b.Name) && slices.Equal(numbersOf(a.Name), numbersOf(b.Name))
	return a.Kind != InDialog && reworded && !negates(a.Name, b.Name) && !changesDeed(a.Name, b.Name)
}

// keepsNumbers refuses to set aside a number that the task itself names.
func keepsNumbers(want, have string, task Task) bool {
	asked := numbersOf(task.Wording + " " + strings.Join(task.Slots, " "))
	return !slices.ContainsFunc(numbersOf(countInName.ReplaceAllString(want, "")), func(number string) bool {
		return slices.Contains(asked, number) && !slices.Contains(numbersOf(have), number)
	})
}
