package skill

import (
	"strings"
	"sync"
	"unicode/utf8"

	"rote/internal/platform/clip"
)

// IsProse reports whether a value is too long, or has too many lines, for a page to be sure to show it whole and in one piece.
// Such a value names no record, and a page that shows its beginning has shown it.
func IsProse(value string) bool {
	isLong := len(value) > utf8.UTFMax*MaxSlotLength || utf8.RuneCountInString(value) > MaxSlotLength
	return isLong || strings.Contains(strings.TrimSpace(value), "\n")
}

// foldings has each long value as Folded gives it, since a page's every text is compared with that. It is shared between goroutines.
type foldings struct{ byValue sync.Map }

// Folded is the function Folded for a slot's value.
func (b *Blanker) Folded(value string) string {
	if b.foldings == nil || len(value) <= MaxSlotLength {
		return Folded(value)
	}
	folded, known := b.foldings.byValue.Load(value)
	if !known {
		folded, _ = b.foldings.byValue.LoadOrStore(value, Folded(value))
	}
	text, _ := folded.(string)
	return text
}

// IsPieceOfProse reports whether a text is one line, or another stretch, of a long value.
func (b *Blanker) IsPieceOfProse(text string) bool {
	head, _, _ := strings.Cut(text, "…")
	for _, value := range b.slots {
		if !IsProse(value) {
			continue
		}
		// A few letters stand in any long text, so they count only as a line of their own.
		const shortest = 20
		if piece := Folded(head); len(piece) >= shortest && strings.Contains(b.Folded(value), piece) || hasLine(value, text) {
			return true
		}
	}
	return false
}

func hasLine(text, line string) bool {
	if line == "" || !strings.Contains(text, line) {
		return false
	}
	for one := range strings.Lines(text) {
		if strings.TrimSpace(one) == line {
			return true
		}
	}
	return false
}

// valueEnd returns where an input ends that a passage shows from a token on, or -1.
func (b *Blanker) valueEnd(p passage, from int, value string) int {
	if !IsProse(value) || b.Folded(value) == "" {
		return p.valueEnd(from, value)
	}
	const enough = 20
	whole := b.Folded(value)
	end, letters, isCut := p.followedEnd(from, whole)
	firstLine, _, _ := strings.Cut(strings.TrimSpace(clip.Unmarked(value, 2*MaxSlotLength)), "\n")
	switch {
	case letters == 0, letters < min(enough, len(Folded(firstLine))) && (!isCut || letters < shortestStart):
		return -1
	case isCut:
		return p.resumedEnd(end, whole)
	}
	return end
}

// followedEnd returns where the tokens end that spell the beginning of a folded text, and how much of it they spell.
// isCut is set if they end in an ellipsis. One after which the text goes on as it should is the text's own.
func (p passage) followedEnd(from int, folded string) (end, letters int, isCut bool) {
	cutEnd, lettersToCut := -1, 0
	for at := from; at < len(p.tokens); at++ {
		t := p.tokens[at]
		if t.spells() && strings.HasPrefix(folded[letters:], t.folded) {
			end, letters = at+1, letters+len(t.folded)
			continue
		}
		if t.spells() || at == from || t.kind == slotToken {
			break
		}
		if t.kind == ellipsisToken {
			cutEnd, lettersToCut = at+1, letters
		}
	}
	if cutEnd >= 0 && letters-lettersToCut < shortestStart && letters < len(folded) {
		return cutEnd, lettersToCut, true
	}
	return end, letters, false
}

func (t token) spells() bool { return t.kind == wordToken || t.kind == figureToken }

// resumedEnd returns where a text ends that goes on after an ellipsis with a later part of a folded one. That is from itself if it does not.
func (p passage) resumedEnd(from int, folded string) int {
	const enough = 20
	end, piece := from, ""
	for at := from; at < len(p.tokens); at++ {
		if t := p.tokens[at]; t.spells() {
			if piece += t.folded; !strings.Contains(folded, piece) {
				break
			}
			if len(piece) >= enough {
				end = at + 1
			}
		}
	}
	return end
}
