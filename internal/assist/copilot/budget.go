package copilot

import (
	"slices"
	"strings"

	"rote/internal/model/chat"
	"rote/internal/platform/clip"
)

const (
	// pieceOverhead is the heading and the fence around a piece.
	pieceOverhead = 16
	// A piece is left out rather than cut to less than this.
	leastUsefulTokens = 200
	// No piece takes more than this share of the budget, unless its share says otherwise.
	usualShare = 0.25
)

// A piece is a part of a prompt that the budget may shorten or leave out.
type piece struct {
	// noun and Name say what it is, as in "file" and "domain.yml". Name may be empty.
	noun, Name string
	// Remark is more for the piece's heading.
	Remark string
	Text   string
	// origin is the stored log or file that Text is from, if any.
	origin chat.Origin
	// worth orders pieces: the least useful go first.
	worth int
	// shorten fits Text into some tokens. A piece without it is kept whole or not at all.
	shorten func(text string, tokens int) string
	share   float64
	// needs is a piece without which this one would mislead, such as the next message of a chat. It is worth more.
	needs *piece

	kept, shortened bool
}

// fit keeps the pieces that are worth most, within tokensLeft.
func fit(pieces []*piece, tokensLeft int) {
	whole := float64(tokensLeft)
	for _, p := range slices.SortedStableFunc(slices.Values(pieces), func(a, b *piece) int { return b.worth - a.worth }) {
		if p.needs != nil && !p.needs.kept {
			continue
		}
		overhead := pieceOverhead + tokensIn(p.Name+p.Remark)
		most, cost := tokensLeft-overhead, tokensIn(p.Text)
		if p.shorten != nil {
			most = min(most, max(int(whole*max(p.share, usualShare)), leastUsefulTokens))
		}
		if cost > most && p.shorten != nil && most >= leastUsefulTokens {
			p.Text, p.shortened = p.shorten(p.Text, most), true
			cost = tokensIn(p.Text)
		}
		if p.kept = cost <= most; p.kept {
			tokensLeft -= cost + overhead
		}
	}
}

func keptOf(pieces []*piece) []*piece {
	return slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return !p.kept })
}

// omissions says what was left out and what was shortened, or returns "". unoffered counts, by noun, what was never a piece.
func omissions(pieces []*piece, unoffered map[string]int) string {
	var sentences []string
	if list := listPieces(pieces, unoffered, func(p *piece) bool { return !p.kept }); list != "" {
		sentences = append(sentences, "Left out to fit the token budget: "+list+".")
	}
	if list := listPieces(pieces, nil, func(p *piece) bool { return p.kept && p.shortened }); list != "" {
		sentences = append(sentences, "Shortened to fit: "+list+".")
	}
	return strings.Join(sentences, " ")
}

func listPieces(pieces []*piece, more map[string]int, wanted func(*piece) bool) string {
	const namesShown = 3
	var nouns, parts []string
	for _, p := range pieces {
		if !slices.Contains(nouns, p.noun) {
			nouns = append(nouns, p.noun)
		}
	}
	for _, noun := range nouns {
		total, names := more[noun], []string{}
		for _, p := range pieces {
			if p.noun == noun && wanted(p) {
				if total++; p.Name != "" && len(names) < namesShown {
					names = append(names, clip.Runes(oneLine(p.Name), 60))
				}
			}
		}
		switch {
		case total == 0:
		case strings.HasPrefix(noun, "the "):
			parts = append(parts, noun)
		case len(names) == 0:
			parts = append(parts, count(total, noun))
		case total > len(names):
			parts = append(parts, count(total, noun)+" ("+strings.Join(names, ", ")+", …)")
		default:
			parts = append(parts, count(total, noun)+" ("+strings.Join(names, ", ")+")")
		}
	}
	return strings.Join(parts, "; ")
}
