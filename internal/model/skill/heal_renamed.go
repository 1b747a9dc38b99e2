package skill

import (
	"slices"
	"strings"
)

// mayBeRenamed reports whether a candidate may be the target under a wholly new name.
//
// Its properties cannot say so, since "Delete" may have the very place, id and request that "Save" had. So something must stand
// behind the heal, and where the same request could mean something else, the names must show that it does not.
func (s healSearch) mayBeRenamed(have *Target) bool {
	want := s.want
	switch {
	case HasSlot(s.template.Name), !s.inTaughtGroups(have), s.mayBeSurvivor(have), headsOtherWork(want.Hints.Section, have.Hints.Section):
		return false
	case isEntryField(want):
		return s.backing.Entered && want.Hints.Type != "password" && !sentUnderOtherName(want, have) && sameDeeds(want.Name, have.Name)
	case boxRoles[want.Role], want.Name == "", have.Name == "", !slices.Equal(numbersOf(want.Name), numbersOf(have.Name)):
		return false
	case s.lineup.NameRemains && want.within(InRow): // the other rows still have the old name, so this row is in another state
		return false
	case !sameDeeds(want.Name, have.Name):
		return false
	case s.backing.Address && leadsAlike(want, have):
		return true
	}
	return (s.backing.Write || s.backing.LaterWrite) && s.saysTheSame(have)
}

// sentUnderOtherName reports whether a form would send a field under another name, which its contract would hold back in any case.
func sentUnderOtherName(want, have *Target) bool {
	w, h := want.Hints, have.Hints
	return w.Form != "" && w.Field != "" && markIn(want, w.Field) != markIn(want, h.Field)
}

// leadsAlike reports whether two controls ask for the same page: by their links, or as the default buttons of one form.
func leadsAlike(want, have *Target) bool {
	w, h := want.Hints, have.Hints
	return sameLink(want, have) || w.Default && h.Default && w.Form == h.Form
}

func sameLink(want, have *Target) bool {
	return want.Hints.Href != "" && markIn(want, want.Hints.Href) == markIn(want, have.Hints.Href)
}

// saysTheSame reports whether a button's new name can be taken to mean what the old one did.
func (s healSearch) saysTheSame(have *Target) bool {
	want := s.want
	known := want.Name + " " + s.task.Wording + " " + want.Hints.Section
	switch {
	case s.isTranslated(have):
		return true
	case !addsNothingTo(known, have.Name), !s.keepsHeading(have):
		return false
	case sharesMeaning(want.Name, have.Name):
		return true
	}
	// Under a filled form, any plain word sends the form. A button that stands alone may be a switch, and only its name says which way.
	return s.backing.Write && s.backing.Filled && (onlySends(have.Name) || beginsAsTask(have.Name, s.task.Wording))
}

// keepsHeading reports whether a control's form is still headed as the taught one, or as the task. With a new heading and a new button,
// it may be for other work. In a row, the heading is often the record's own.
func (s healSearch) keepsHeading(have *Target) bool {
	taught, live := s.want.Hints.Section, have.Hints.Section
	if taught == live || live == "" || s.want.within(InRow) {
		return true
	}
	known := wordsOf(taught + " " + s.task.Wording + " " + strings.Join(s.task.Slots, " "))
	sharesWord := slices.ContainsFunc(wordsOf(live), func(word string) bool { return !fillers[word] && slices.Contains(known, word) })
	return sharesWord && !negates(taught, live)
}

// isTranslated reports whether the page is in another language, so that a new name is no sign of a new meaning.
// New words alone do not show that, since a small form that now serves other work has them too.
func (s healSearch) isTranslated(have *Target) bool {
	const wholeSite = 10 // as many words as are not all one form's
	taught := s.want.Hints
	declared := taught.Language != "" && s.lineup.Language != "" && taught.Language != s.lineup.Language
	return s.hasNewWords() && (declared || len(taught.Words) >= wholeSite || seemsEnglish(s.want.Name) != seemsEnglish(have.Name))
}

// hasNewWords reports whether the page's headings, labels and buttons have lost most of their words. Languages share a few.
func (s healSearch) hasNewWords() bool {
	taught := s.want.Hints.Words
	kept := 0
	for _, word := range taught {
		if slices.Contains(s.lineup.Words, word) {
			kept++
		}
	}
	return len(taught) > 0 && 3*kept <= len(taught)
}

// inTaughtGroups is sameGroups, but on a page whose words are all new a group may have another name, unless a value picks it.
func (s healSearch) inTaughtGroups(have *Target) bool {
	if sameGroups(s.want, have) {
		return true
	}
	return s.hasNewWords() && !slices.ContainsFunc(s.template.Within, func(scope Scope) bool {
		// A section is noted only to tell a control from its twins, which a name in another language cannot do.
		isNeeded := scope.Kind == InSection || scope.Kind != InRow && scope.Kind != OnPage && HasSlot(scope.Name)
		return isNeeded || (scope.Kind == InGroup || scope.Kind == InDialog) && !have.within(scope.Kind)
	})
}

// mayBeSurvivor reports whether a candidate may be a former neighbour, renamed, in a form that has lost the target.
// A skill that did not note its neighbours cannot tell either.
func (s healSearch) mayBeSurvivor(have *Target) bool {
	w, h := s.want.Hints, have.Hints
	sameField := w.Field != "" && w.Field == h.Field && isEntryField(have)
	if sameIdentity(w, h) || sameField || sameLink(s.want, have) {
		return false
	}
	return w.Among == 0 || h.Among < w.Among
}
