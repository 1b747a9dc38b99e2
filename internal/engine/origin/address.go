package origin

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/skill"
)

// piece is a segment of an address's path, or a value in its query.
type piece struct {
	// name is the query's name for it.
	name, text string
}

// piecesOf returns the literal pieces of an address's template, decoded.
func piecesOf(address string) (pieces []piece) {
	add := func(name, raw string, decode func(string) (string, error)) {
		if text, err := decode(skill.LiteralPart(raw)); err == nil && strings.TrimSpace(text) != "" {
			pieces = append(pieces, piece{name, strings.TrimSpace(text)})
		}
	}
	for part := range strings.SplitSeq(skill.WithoutOrigin(address), "#") {
		path, query, _ := strings.Cut(part, "?")
		for segment := range strings.SplitSeq(path, "/") {
			add("", segment, url.PathUnescape)
		}
		for pair := range strings.SplitSeq(query, "&") {
			name, value, _ := strings.Cut(pair, "=")
			add(name, value, url.QueryUnescape)
		}
	}
	return pieces
}

// AddressPieces returns the segments and query values of an address's template that are no slots, decoded.
func AddressPieces(address string) (texts []string) {
	for _, p := range piecesOf(address) {
		texts = append(texts, p.text)
	}
	return texts
}

var version = regexp.MustCompile(`^v\d+$`)

// mayBeID reports whether a piece may name a record. A 0 or a 1 in a query is more often a switch.
func (p piece) mayBeID() bool {
	isSwitch := p.name != "" && (p.text == "0" || p.text == "1") && !strings.HasSuffix(strings.ToLower(p.name), "id")
	return hasDigit(p.text) && !isSwitch && !version.MatchString(p.text)
}

// AddressTexts returns what there is to trace of an address's template. What the start address has too is no copy.
func AddressTexts(address, start string) (texts []Text) {
	for _, p := range piecesOf(address) {
		text := Text{Template: skill.Inert(p.text), Use: Pointed, Field: p.name}
		switch {
		case slices.Contains(piecesOf(start), p):
			continue
		case p.mayBeID() && skill.Telling(p.text), p.name != "" && standsOut(p.text) && !hasDigit(p.text):
			text.Use = Addressed
		}
		texts = append(texts, text)
	}
	return texts
}
