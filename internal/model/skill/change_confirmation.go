package skill

import (
	"slices"

	"rote/internal/model/say"
)

// shortestTelling is how many letters and digits a value needs, so as not to stand on a page by chance.
const shortestTelling = 3

// Telling reports whether a page that shows a value says something by that.
func Telling(value string) bool { return len(Folded(value)) >= shortestTelling }

// proofKind is a way in which a site confirms a step.
type proofKind int

const (
	// inWords is a message or a question. Both takes must have it.
	inWords proofKind = iota
	// inAddress is where the step leads. Both takes must have it.
	inAddress
	// inValue is an input that the page shows back or takes away. Teaching finds it only for some values.
	inValue
	// inDetail is anything else. A take that has more of it only knows more.
	inDetail
)

// proof is one thing that a replay requires of the site after a step.
type proof struct {
	kind proofKind
	// about tells the proofs of one kind apart, and phrase is what varies in its wording. An address is a phrase too.
	about, phrase string
	words         say.Text
}

func (p proof) is(other proof) bool {
	switch {
	case p.kind != other.kind || p.about != other.about:
		return false
	case p.kind == inAddress:
		return Path{Pattern: p.phrase}.overlaps(Path{Pattern: other.phrase})
	}
	return samePhrase(p.phrase, other.phrase)
}

// proofs lists how a step that writes, asks or downloads was confirmed.
func (e *Effect) proofs() (proofs []proof) {
	if e.Asks != "" {
		proofs = append(proofs, proof{inWords, "dialog", e.Asks, say.Textf("the dialog says %s", quote(e.Asks))})
	}
	for _, dialog := range e.Dialogs {
		proofs = append(proofs, proof{inWords, "dialog", dialog.Message, say.Textf("the dialog says %s", quote(dialog.Message))})
	}
	if e.Downloads {
		proofs = append(proofs, proof{inDetail, "download", "", say.Textf("a file downloads")})
	}
	if e.FileKind != "" {
		proofs = append(proofs, proof{inDetail, "file " + e.FileKind, "", say.Textf("the file is of the kind %s", quotePlain(e.FileKind))})
	}
	if !e.Wrote() {
		return proofs
	}
	if e.Address != nil {
		proofs = append(proofs, proof{inAddress, "", e.Address.Pattern, say.Textf("the address becomes %s", e.Address.Pattern)})
	}
	return slices.Concat(proofs, e.pageProofs(), e.answerProofs())
}

func (e *Effect) pageProofs() (proofs []proof) {
	if e.Signs == nil {
		for _, notice := range e.Notices {
			proofs = append(proofs, Sign{Kind: Says, Text: notice}.proof())
		}
		return proofs
	}
	for _, sign := range e.Signs.All {
		if !sign.Optional {
			proofs = append(proofs, sign.proof())
		}
	}
	if e.Signs.FormGoes {
		proofs = append(proofs, proof{inDetail, "form", "", say.Textf("the form goes away")})
	}
	return append(proofs, indicatorProofs("the address", e.Signs.Query)...)
}

func (s Sign) proof() proof {
	words := s.Words(Values{})
	switch s.Kind {
	case Says, RowSays:
		return proof{inWords, string(s.Kind), s.Text, words}
	case ShowsValue, RowAdded: // a list's first entry is no row yet
		return proof{inValue, "shown " + s.Text, s.Text, words}
	case RowGone:
		return proof{inValue, "gone " + s.Text, s.Text, words}
	default:
		return proof{inDetail, string(s.Kind), "", words}
	}
}

func (e *Effect) answerProofs() (proofs []proof) {
	for _, write := range e.Writes {
		if !write.Required() || write.Answer == nil {
			continue
		}
		if write.Answer.Redirected {
			proofs = append(proofs, proof{inDetail, "redirect", "", say.Textf("the answer is a redirect")})
		}
		proofs = append(proofs, indicatorProofs("the answer", write.Answer.Indicators)...)
	}
	return proofs
}

func indicatorProofs(place say.Own, indicators []Indicator) (proofs []proof) {
	for _, in := range indicators {
		if in.Holds == HoldsFlag || in.Holds == HoldsWord || in.Holds == HoldsSentence {
			words := say.Textf("%s has %s in %s", place, quote(in.Value), FieldLabel(in.Field))
			proofs = append(proofs, proof{inDetail, string(place) + in.Field, in.Value, words})
		}
	}
	return proofs
}

// missingFrom returns the proofs that others lack.
func missingFrom(others, proofs []proof) []proof {
	return slices.DeleteFunc(slices.Clone(proofs), func(p proof) bool { return slices.ContainsFunc(others, p.is) })
}

// otherConfirmation reports whether a fresh take of a step lacks a proof of the stored one, or is confirmed in more words.
func otherConfirmation(stored, fresh Step, values []string) bool {
	switch {
	case stored.hasOnlyNotices():
		return lacksEveryNotice(fresh.Effect, stored.Effect)
	case fresh.hasOnlyNotices():
		return lacksEveryNotice(stored.Effect, fresh.Effect)
	}
	before, after := stored.Effect.proofs(), fresh.Effect.proofs()
	lost, gained := missingFrom(after, before), missingFrom(before, after)
	isTelling := func(slot int) bool { return slot < 0 || slot >= len(values) || Telling(values[slot]) }
	wasSought := func(p proof) bool {
		return p.kind != inValue || !HasSlot(p.phrase) || slices.ContainsFunc(slotsIn(p.phrase), isTelling)
	}
	isNeeded := func(p proof) bool { return p.kind == inWords || p.kind == inAddress }
	return slices.ContainsFunc(lost, wasSought) || slices.ContainsFunc(gained, isNeeded)
}

// hasOnlyNotices reports whether a step's effect was learned before there were signs. It is content with any one of its notices.
func (s Step) hasOnlyNotices() bool { return s.Effect.Signs == nil && !s.Studied() }

func lacksEveryNotice(effect, withNotices *Effect) bool {
	notices := withNotices.pageProofs()
	return withNotices.Wrote() && len(notices) > 0 && len(missingFrom(effect.proofs(), notices)) == len(notices)
}

// ConfirmationChanges compares how two takes of a step are confirmed, in plain words. Each change has one side.
func ConfirmationChanges(before, after Step) (changes []StepChange) {
	if !before.effectSeen() || !after.effectSeen() {
		return nil
	}
	old, current := before.Effect.proofs(), after.Effect.proofs()
	for _, lost := range missingFrom(current, old) {
		changes = append(changes, StepChange{Before: "Confirmation: " + lost.words.String()})
	}
	for _, gained := range missingFrom(old, current) {
		changes = append(changes, StepChange{After: "Confirmation: " + gained.words.String()})
	}
	return changes
}
