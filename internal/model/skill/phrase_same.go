package skill

// samePhrase reports whether two learned phrases may be one message, learned with other values.
// An input, a count and an id all leave a gap. A record's words may be a gap in one and spelled out in the other.
func samePhrase(a, b string) bool {
	if a == b {
		return true
	}
	pair := phrasePair{a: withGapsJoined(a), b: withGapsJoined(b), failed: map[[2]int]bool{}}
	return pair.sameFrom(0, 0)
}

// withGapsJoined returns a phrase's tokens, with one anyToken for each run of values and numbers.
func withGapsJoined(phrase string) (tokens []token) {
	for _, t := range tokensOf(phrase) {
		if t.kind == slotToken || t.kind == sameToken {
			t = token{kind: anyToken}
		}
		if t.kind != anyToken || len(tokens) == 0 || tokens[len(tokens)-1].kind != anyToken {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

type phrasePair struct {
	a, b []token
	// failed has the places from which the rests are known to differ, so that phrases of many gaps stay quick.
	failed map[[2]int]bool
}

func (p phrasePair) sameFrom(i, j int) bool {
	if i == len(p.a) || j == len(p.b) {
		return i == len(p.a) && j == len(p.b)
	}
	if p.failed[[2]int{i, j}] {
		return false
	}
	recordInA, recordInB := p.a[i].kind == recordToken, p.b[j].kind == recordToken
	switch {
	case (recordInA || recordInB || p.sameToken(i, j)) && p.sameFrom(i+1, j+1):
	case recordInA && p.sameFrom(i, j+1):
	case recordInB && p.sameFrom(i+1, j):
	default:
		p.failed[[2]int{i, j}] = true
		return false
	}
	return true
}

// sameToken lets a word follow its count into the plural, as a Pattern does.
func (p phrasePair) sameToken(i, j int) bool {
	const agreeingWords = 3
	a, b := p.a[i], p.b[j]
	if a.kind != b.kind || a.folded == b.folded {
		return a.kind == b.kind
	}
	for _, earlier := range p.a[max(0, i-agreeingWords):i] {
		if earlier.kind == anyToken {
			return isInflection(a.folded, b.folded)
		}
	}
	return false
}
