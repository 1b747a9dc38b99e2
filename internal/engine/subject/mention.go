package subject

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

const (
	ellipsis = "..."
	// shortestCut is the fewest letters by which a value that is cut short is still known.
	shortestCut = 8
	// mostMentions bounds the work on a long text, since each mention has its own copy of the words before it.
	mostMentions = 50
	// symbols belong to a name, as in "C++", where other punctuation only stands around it.
	symbols = "+#"
	// separators stand between the members of a set, and never inside a name.
	separators = "·•|;、›»"
)

// mention is one occurrence of a value in a text.
type mention struct{ before, after side }

// side is all that stands on one side of a mention. Its words begin with the nearest.
type side struct {
	joint string
	words []word
}

func (s side) stored() skill.Side {
	if len(s.words) == 0 {
		return skill.Side{}
	}
	return skill.Side{Joint: s.joint, Word: wordDigest(s.words[0])}
}

func (s side) has(digest string) bool {
	return digest != "#" && slices.ContainsFunc(s.words, func(w word) bool { return wordDigest(w) == digest })
}

// glued reports whether the next word is part of the same name, as in "Hale-Ford" and "notes.txt.bak".
func (s side) glued() bool {
	return len(s.words) > 0 && s.joint != "" && strings.Trim(s.joint, "-._/@'&+") == ""
}

// spaced reports whether nothing but a space, if that, stands before the next word.
func (s side) spaced() bool { return len(s.words) > 0 && strings.TrimSpace(s.joint) == "" }

func spaced(s skill.Side) bool { return s.Word != "" && strings.TrimSpace(s.Joint) == "" }

// mentionsOf finds a value in a text: word for word, or cut short by an ellipsis.
func mentionsOf(text, value string) []mention {
	shown, wanted := parse(text), parse(value)
	letters := wanted.letters()
	var mentions []mention
	for from := range shown.words {
		if len(mentions) == mostMentions {
			break
		}
		to := from + len(wanted.words)
		if to > from && to <= len(shown.words) && sameWords(shown.words[from:to], wanted.words) {
			if m, whole := mentionAt(shown, from, to, wanted); whole {
				mentions = append(mentions, m)
			}
		} else if to, cut := cutShort(shown, from, letters); cut {
			m := sidesOf(shown, from, to)
			m.after.joint = strings.Replace(m.after.joint, ellipsis, "", 1)
			mentions = append(mentions, m)
		}
	}
	return mentions
}

func sidesOf(shown phrase, from, to int) mention {
	before := slices.Clone(shown.words[:from])
	slices.Reverse(before)
	return mention{side{shown.words[from].joint, before}, side{shown.jointAfter(to), shown.words[to:]}}
}

// mentionAt takes the value's own punctuation off its sides. It is not whole if the text adds to the name, or leaves a symbol out.
func mentionAt(shown phrase, from, to int, wanted phrase) (m mention, whole bool) {
	m = sidesOf(shown, from, to)
	m.before.joint = strings.TrimSuffix(m.before.joint, wanted.words[0].joint)
	rest, hasTail := strings.CutPrefix(m.after.joint, wanted.tail)
	m.after.joint = rest
	if !hasTail && strings.ContainsAny(wanted.tail, symbols) {
		return m, false
	}
	return m, !strings.HasPrefix(rest, ellipsis) && strings.TrimLeft(rest, symbols) == rest
}

// cutShort reports whether the words from some place are a value's beginning and an ellipsis, with or without its end. to is where they stop.
func cutShort(shown phrase, from int, letters string) (to int, cut bool) {
	for to = from + 1; to <= len(shown.words); to++ {
		head := lettersOf(shown.words[from:to])
		if len(head) >= len(letters) || !strings.HasPrefix(letters, head) {
			break
		}
		if !strings.Contains(shown.jointAfter(to), ellipsis) {
			continue
		}
		if end := lettersOf(shown.words[to:]); end != "" && strings.HasSuffix(letters[len(head):], end) {
			return len(shown.words), utf8.RuneCountInString(head+end) >= shortestCut
		}
		endsOtherwise := shown.jointAfter(to) == ellipsis && to < len(shown.words)
		return to, !endsOtherwise && utf8.RuneCountInString(head) >= shortestCut
	}
	return 0, false
}

// fit is how well a text shows a value in the way that a place did. The better has the greater number.
type fit int

const (
	// absent: the text does not have the value.
	absent fit = iota
	// longer: it has a name that goes on, as "Tom Hale-Ford" and "Tom Hale Junior" do.
	longer
	// annotated: it has words that are set apart from the value where there were none, as in "Re: Parking" or "Budget (copy)".
	annotated
	// reworded: it has other words where there were words, or fewer.
	reworded
	exact
)

func fitOf(place skill.Place, text, value string) fit {
	best := absent
	for _, m := range mentionsOf(text, value) {
		before, after := sideFit(place.Before, m.before), sideFit(place.After, m.after)
		if changesSides(place.Before, place.After, m.before, m.after) || changesSides(place.After, place.Before, m.after, m.before) {
			before, after = reworded, reworded
		}
		best = max(best, min(before, after))
	}
	if best < reworded && (sameQuantity(text, value) || isSlugOf(text, value)) {
		return reworded
	}
	return best
}

func sideFit(taught skill.Side, live side) fit {
	// The taught word still stands there, and others have come between it and the value.
	pushedAway := len(live.words) > 0 && wordDigest(live.words[0]) != taught.Word && live.has(taught.Word)
	switch {
	case live.stored() == taught:
		return exact
	case len(live.words) == 0, strings.ContainsAny(live.joint, separators):
		return reworded
	case live.glued() && live.joint != taught.Joint:
		return longer
	case live.spaced() && (pushedAway || !spaced(taught) && wordDigest(live.words[0]) != taught.Word):
		return longer
	case taught.Word == "", pushedAway && live.joint != taught.Joint:
		return annotated
	}
	return reworded
}

// changesSides reports whether the words on one side have given way to others on the other side, as they do in a translation.
func changesSides(worded, bare skill.Side, nowBare, nowWorded side) bool {
	return spaced(worded) && bare.Word == "" && len(nowBare.words) == 0 && !nowWorded.glued()
}

// isSlugOf reports whether a text is a value without its capitals, accents and spaces.
func isSlugOf(text, value string) bool {
	isSlug := !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsUpper(r) || r == ' ' || r == '.' })
	unaccented := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(parse(value).letters()))
	return isSlug && !isDigits(unaccented) && parse(text).letters() == unaccented
}

// sameQuantity reports whether a value is a number or a date which a text has in another notation.
func sameQuantity(text, value string) bool {
	if number, isNumber := notation.Number(value); isNumber {
		return slices.ContainsFunc(notation.Numbers(text), func(spelled string) bool {
			shown, ok := notation.Number(spelled)
			return ok && spelled != value && shown.Cmp(number) == 0
		})
	}
	date, isDate := notation.OneDate(value, "")
	_, afterLabel, _ := strings.Cut(text, ": ")
	return isDate && slices.ContainsFunc(slices.Concat(notation.Dates(text), notation.Dates(afterLabel)), date.Same)
}

// framedLike reports whether a text has the words that stood beside the value, so that it names something in the value's stead.
// Where the value stood alone, every text does.
func framedLike(place skill.Place, text string) bool {
	whole := side{words: parse(text).words}
	has := func(s skill.Side) bool { return s.Word == "" || s.Word == "#" || whole.has(s.Word) }
	return has(place.Before) && has(place.After)
}

// endsLabel reports whether a joint is what stands between a label and its value.
func endsLabel(joint string) bool { return strings.Contains(joint, ":") }
