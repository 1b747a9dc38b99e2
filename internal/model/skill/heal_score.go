package skill

// score is how alike two controls are. It is a weighted sum over many properties, so that no single change loses a control.
// The idea is that of Similo.
type score struct {
	// identity counts what the controls are, and position where they stand in their forms.
	identity, position int
}

func (s score) total() int { return s.identity + s.position }

func scoreOf(want, have *Target) score {
	w, h := want.Hints, have.Hints
	named := func(weight int, a, b string) int { return weigh(weight, -1, markIn(want, a), markIn(want, b)) }
	return score{
		identity: named(4, w.TestID, h.TestID) + named(4, w.Field, h.Field) + named(4, w.Href, h.Href) + named(3, w.ID, h.ID) +
			weigh(3, 0, w.Submits, h.Submits) + weigh(2, -2, w.Form, h.Form) + weigh(2, 0, w.Section, h.Section) +
			weigh(2, -2, w.Icon, h.Icon) + weigh(1, 0, w.Class, h.Class) + weigh(1, 0, w.Autocomplete, h.Autocomplete) +
			weigh(1, 0, want.Role, have.Role) + weigh(1, 0, w.Tag, h.Tag) + weigh(1, -1, w.Type, h.Type) + nameScore(want.Name, have.Name),
		position: weigh(2, 0, w.Default, h.Default) + weigh(2, 0, w.Among == 1, h.Among == 1) + weigh(1, 0, w.Place, h.Place) +
			weigh(1, 0, w.Before, h.Before) + weigh(1, 0, w.After, h.After),
	}
}

// weigh gives a property's points. One that either control lacks says nothing.
func weigh[T comparable](ifSame, ifOther int, a, b T) int {
	var none T
	switch {
	case a == none || b == none:
		return 0
	case a == b:
		return ifSame
	}
	return ifOther
}

func nameScore(a, b string) int {
	switch {
	case a != "" && a == b:
		return 4
	case holdsWords(a, b):
		return 2
	}
	return 0
}

// markIn returns a piece of a target's markup as it is compared. In a row, it may hold the row's own id.
func markIn(target *Target, text string) string {
	if target.within(InRow) {
		return digitRun.ReplaceAllString(text, "#")
	}
	return text
}

func sameIdentity(a, b *Hints) bool {
	same := func(x, y string) bool { return x != "" && x == y }
	return same(a.ID, b.ID) || same(a.TestID, b.TestID) || same(a.Href, b.Href) || same(a.Submits, b.Submits)
}

// Likeness scores how near a live element is to a target, for listing the nearest candidates after a miss.
// Words count most, since that is how a person would look for it.
func Likeness(want, have *Target) int {
	words := 4 * (len(wordsOf(want.Name)) - len(wordsMissing(want.Name, have.Name)))
	if want.Hints == nil || have.Hints == nil {
		return words + weigh(4, 0, want.Role, have.Role)
	}
	return words + weigh(3, 0, want.Role, have.Role) + scoreOf(want, have).identity
}
