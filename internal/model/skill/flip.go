package skill

import (
	"hash/fnv"
	"slices"
	"strconv"
)

// Flip is how a click changed the looks of its control, and the words beside it. A switch may send the same write to turn on
// and to turn off, so that only its looks tell which it will do. Each look is kept as a digest that is too short to give it back.
type Flip struct {
	From []string `json:"from"`
	To   []string `json:"to"`
}

// LearnFlip returns nil unless a few looks have given way to others.
func LearnFlip(before, after []string) *Flip {
	const mostChanges = 8
	flip := &Flip{From: digestsLacking(before, after), To: digestsLacking(after, before)}
	if min(len(flip.From), len(flip.To)) == 0 || max(len(flip.From), len(flip.To)) > mostChanges {
		return nil
	}
	return flip
}

// IsDone reports whether a control looks in every way as the click left it.
func (f *Flip) IsDone(looks []string) bool {
	lacks := func(digest string) bool {
		return !slices.ContainsFunc(looks, func(look string) bool { return lookDigest(look) == digest })
	}
	return f.MayBeDone(looks) && !slices.ContainsFunc(f.To, lacks)
}

// MayBeDone reports whether a control looks in some way as the click left it, and not at all as the click found it.
func (f *Flip) MayBeDone(looks []string) bool {
	if f == nil {
		return false
	}
	showsAny := func(digests []string) bool {
		return slices.ContainsFunc(looks, func(look string) bool { return slices.Contains(digests, lookDigest(look)) })
	}
	return showsAny(f.To) && !showsAny(f.From)
}

func digestsLacking(looks, other []string) (digests []string) {
	for _, look := range looks {
		if !slices.Contains(other, look) {
			digests = append(digests, lookDigest(look))
		}
	}
	return digests
}

func lookDigest(look string) string {
	const droppedBits, base = 12, 36
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(look)) // a hash takes any bytes
	return strconv.FormatUint(uint64(hash.Sum32()>>droppedBits), base)
}

// NamesOutcome reports whether the site says what it has done to the input's record, as in "Order 7 was refunded".
// Such a control is an action and no switch, and the site itself refuses to do it twice.
func (s *Signs) NamesOutcome() bool {
	return s != nil && slices.ContainsFunc(s.All, func(sign Sign) bool { return sign.Kind == Says && !sign.Optional && HasSlot(sign.Text) })
}
