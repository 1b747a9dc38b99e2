package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Heal is a live element that stands in for a target that missed.
type Heal struct {
	// Index is the element's place among the candidates.
	Index int
	// CountOnly is set if only a count in the name changed, which makes no new revision.
	CountOnly bool
	// Certain is set if a property that pages keep stable agrees, so that there is no need to wait for the original.
	Certain bool
}

var (
	fieldRoles   = wordSet("textbox searchbox combobox listbox spinbutton slider checkbox radio switch file")
	controlRoles = wordSet("button link menuitem tab generic")
	negations    = wordSet("no not don dont never without non un stop cancel undo disable off skip later nicht kein keine ohne pas sans ne не нет без " +
		"out não nao sem sin niet geen zonder nie bez senza inte ej ikke ei değil")
	// Words that make a control do more, less or something else: "Delete all" is not "Delete" reworded.
	scopeWords = wordSet("all every everything everyone selected other others another new as copy draft template delete remove erase discard " +
		"archive reset clear revoke reject publish send pay buy subscribe merge close permanently forever force anyway back previous only " +
		"alle alles tout tous toutes todo todos todas tudo tutto tutti все всё wszystko entwurf brouillon borrador")
	trailingCount = regexp.MustCompile(`\s*[(\[]\d+\+?[)\]]|\s+\d+\+?$|^\d+\+?\s+`)
)

// ChooseHeal picks the one candidate that is clearly a missed target under another description.
// The target is the template from the skill; the candidates are live elements from inside its row and frame.
func ChooseHeal(template *Target, task Task, candidates []Target) (Heal, bool) {
	if !template.Described() {
		return Heal{}, false
	}
	want := Values{Slots: task.Slots}.FillTarget(template)
	var heals []Heal
	for i := range candidates {
		if heal, ok := compare(template, want, &candidates[i], task); ok {
			heal.Index = i
			heals = append(heals, heal)
		}
	}
	// Several may fit, as when a newsletter form gains its own "Save". Then the taught form or section decides.
	for _, property := range []func(*Hints) string{
		func(h *Hints) string { return h.Form }, func(h *Hints) string { return h.Section },
	} {
		if len(heals) > 1 && property(want.Hints) != "" && !want.within(InRow) {
			heals = slices.DeleteFunc(heals, func(h Heal) bool { return property(candidates[h.Index].Hints) != property(want.Hints) })
		}
	}
	if len(heals) != 1 {
		return Heal{}, false
	}
	return heals[0], true
}

func (t *Target) within(kind ScopeKind) bool {
	return slices.ContainsFunc(t.Within, func(s Scope) bool { return s.Kind == kind })
}

func compare(template, want, have *Target, task Task) (Heal, bool) {
	if have.Hints == nil || slices.Contains(want.Hints.Others, have.Name) && have.Name != want.Name {
		return Heal{}, false
	}
	differing := wordDifference(want.Name, have.Name)
	if slices.ContainsFunc(differing, func(word string) bool { return negations[word] }) {
		return Heal{}, false
	}
	if fieldRoles[want.Role] {
		return compareFields(template, want, have)
	}
	if !controlRoles[want.Role] || !controlRoles[have.Role] || conflicts(want.Hints, have.Hints, want.within(InRow)) || !sameGroups(want, have) {
		return Heal{}, false
	}
	if want.Name == "" {
		return Heal{}, want.Hints.ID != "" && want.Hints.ID == have.Hints.ID && have.Name == "" && want.Mark != nil && want.Mark.By != "icon"
	}
	if want.Name == have.Name {
		return Heal{}, true
	}
	if !keepsNumbers(want.Name, have.Name, task) {
		return Heal{}, false
	}
	if trailingCount.ReplaceAllString(want.Name, "") == trailingCount.ReplaceAllString(have.Name, "") && want.Role == have.Role {
		// After a slot's value, a count that was not there in teaching is part of another name: "Bob (2)".
		if HasSlot(template.Name) && !countInName.MatchString(template.Name) {
			return Heal{}, false
		}
		counted := countInName.MatchString(want.Name) || countInName.MatchString(have.Name) || sameIdentity(want.Hints, have.Hints)
		return Heal{CountOnly: true, Certain: true}, counted
	}
	// A name that holds a value is matched exactly: "Delete Bob" is not "Delete Bob Junior".
	if HasSlot(template.Name) || slices.ContainsFunc(differing, func(word string) bool { return scopeWords[word] }) {
		return Heal{}, false
	}
	if len(differing) == 0 && !slices.Equal(numbersOf(want.Name), numbersOf(have.Name)) {
		return Heal{CountOnly: true}, sameIdentity(want.Hints, have.Hints) || !strings.ContainsAny(want.Name, "#№")
	}
	return Heal{}, holdsWords(want.Name, have.Name)
}

func compareFields(template, want, have *Target) (Heal, bool) {
	w, h := want.Hints, have.Hints
	ticks := func(role string) bool { return role == "checkbox" || role == "radio" || role == "switch" }
	switch {
	case !fieldRoles[have.Role], ticks(want.Role) != ticks(have.Role), (w.Type == "password") != (h.Type == "password"):
		return Heal{}, false
	case HasSlot(template.Name) && want.Name != have.Name:
		return Heal{}, false
	case want.within(InDialog) && !have.within(InDialog): // the dialog has not opened, and the page behind it has such a field too
		return Heal{}, false
	case ticks(want.Role):
		// A box's label is its whole meaning, so its form name is not enough if the label now says the opposite.
		return Heal{Certain: true}, w.Field == h.Field && w.Submits == h.Submits && !opposes(want.Name, have.Name) &&
			(w.Field != "" || holdsWords(want.Name, have.Name))
	case w.Field != "":
		return Heal{Certain: true}, w.Field == h.Field && (w.Form == h.Form || sameGroups(want, have))
	}
	return Heal{}, sameGroups(want, have) && (holdsWords(want.Name, have.Name) && sameIdentity(w, h) || want.Name != "" && want.Name == have.Name)
}

var contraries = wordSet("hide hidden private public block exclude mute deny offline")

// opposes finds a word that became its opposite, as in subscribe and unsubscribe, or public and private.
func opposes(a, b string) bool {
	differing := wordDifference(a, b)
	return slices.ContainsFunc(differing, func(word string) bool {
		return contraries[word] || strings.HasPrefix(word, "un") || strings.HasPrefix(word, "dis") || strings.HasPrefix(word, "deact")
	})
}

// conflicts reports a sign that two controls do different things.
func conflicts(a, b *Hints, inRow bool) bool {
	differ := func(x, y string) bool {
		if inRow { // each row has its own id
			x, y = digitRun.ReplaceAllString(x, "#"), digitRun.ReplaceAllString(y, "#")
		}
		return x != "" && y != "" && x != y
	}
	return differ(a.Field, b.Field) || differ(a.Submits, b.Submits) || differ(a.Href, b.Href) || (a.Type == "reset") != (b.Type == "reset")
}

func sameIdentity(a, b *Hints) bool {
	same := func(x, y string) bool { return x != "" && x == y }
	return same(a.ID, b.ID) || same(a.TestID, b.TestID) || same(a.Href, b.Href) || same(a.Submits, b.Submits)
}

// sameGroups requires each taught group, dialog and section to be around the candidate, under the same or a reworded name.
func sameGroups(want, have *Target) bool {
	for _, scope := range want.Within {
		if scope.Kind == InRow || scope.Kind == OnPage {
			continue
		}
		if !slices.ContainsFunc(have.Within, func(other Scope) bool {
			differing := wordDifference(scope.Name, other.Name)
			return other.Kind == scope.Kind && (scope.Name == other.Name || scope.Kind != InDialog && holdsWords(scope.Name, other.Name) &&
				slices.Equal(numbersOf(scope.Name), numbersOf(other.Name)) &&
				!slices.ContainsFunc(differing, func(word string) bool { return negations[word] || scopeWords[word] }))
		}) {
			return false
		}
	}
	return true
}

// keepsNumbers refuses to set aside a number that the task itself names.
func keepsNumbers(want, have string, task Task) bool {
	asked := numbersOf(task.Wording + " " + strings.Join(task.Slots, " "))
	return !slices.ContainsFunc(numbersOf(countInName.ReplaceAllString(want, "")), func(number string) bool {
		return slices.Contains(asked, number) && !slices.Contains(numbersOf(have), number)
	})
}

func numbersOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) })
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func wordsMissing(from, in string) []string {
	present := wordsOf(in)
	return slices.DeleteFunc(wordsOf(from), func(word string) bool { return slices.Contains(present, word) })
}

func wordDifference(a, b string) []string { return append(wordsMissing(a, b), wordsMissing(b, a)...) }

// holdsWords reports whether one name has all the words of the other.
func holdsWords(a, b string) bool {
	return len(wordsOf(a)) > 0 && len(wordsOf(b)) > 0 && (len(wordsMissing(a, b)) == 0 || len(wordsMissing(b, a)) == 0)
}

// Likeness scores how near a live element is to a target, for listing the nearest candidates after a miss.
func Likeness(want, have *Target) int {
	score := 2 * (len(wordsOf(want.Name)) - len(wordsMissing(want.Name, have.Name)))
	if want.Role == have.Role {
		score += 2
	}
	if want.Hints != nil && have.Hints != nil {
		if sameIdentity(want.Hints, have.Hints) {
			score += 3
		}
		if want.Hints.Form != "" && want.Hints.Form == have.Hints.Form {
			score++
		}
	}
	return score
}
