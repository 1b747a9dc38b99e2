package search

import (
	"cmp"
	"math"
	"slices"
)

// BM25's k1 for a section and for a whole document, in which a word may come up more often, and its b.
const (
	saturation      = 1.8
	wholeSaturation = 3
	lengthEffect    = 0.7
)

// A document scores its best section's score, and these shares of its second section's, its whole text's and its title's.
const (
	secondShare = 0.5
	wholeShare  = 0.6
	titleShare  = 0.9
)

// A document's second section is shown with its best one if it scores this share of it.
const secondShown = 0.7

// collection is the shelves of one search, which share their statistics so that their scores compare.
type collection []*shelfWords

// rarity is BM25's inverse frequency of a term among sections. It is 0 for a term that occurs nowhere.
func (c collection) rarity(lexeme string) float32 {
	total, having := c.sections(), 0
	for _, shelf := range c {
		if p := shelf.terms[lexeme]; p != nil {
			having += max(len(p.sections), len(p.titles))
		}
	}
	if having == 0 {
		return 0
	}
	return float32(math.Log(1 + (float64(total-having)+0.5)/(float64(having)+0.5)))
}

func (c collection) sections() (total int) {
	for _, shelf := range c {
		total += len(shelf.sections)
	}
	return total
}

func (c collection) meanLengths() (section, page float32) {
	var length float32
	var sections, pages int
	for _, shelf := range c {
		length, sections, pages = length+shelf.length, sections+len(shelf.sections), pages+len(shelf.pageLengths)
	}
	return max(length/float32(max(sections, 1)), 1), max(length/float32(max(pages, 1)), 1)
}

func saturate(count, k, relativeLength float32) float32 {
	return count * (k + 1) / (count + k*(1-lengthEffect+lengthEffect*relativeLength))
}

// pageKey names a document within one search.
type pageKey struct {
	shelf string
	page  int32
}

// hit is a document with the one or two sections that answer best.
type hit struct {
	pageKey
	score    float32
	sections []int64
}

// rank returns the best documents for a query.
func (c collection) rank(query []concept, limit int) (hits []hit) {
	meanSection, meanPage := c.meanLengths()
	for _, shelf := range c {
		r := ranking{shelf, meanSection, meanPage, newScores(len(shelf.sections)), newScores(len(shelf.pageLengths)), newScores(len(shelf.pageLengths))}
		for _, idea := range query {
			for _, term := range idea {
				r.offer(term)
			}
			r.sections.settle()
			r.pages.settle()
			r.titles.settle()
		}
		hits = append(hits, shelf.hits(r.sections.total, func(page int32, second float32) float32 {
			return secondShare*second + wholeShare*r.pages.total[page] + titleShare*r.titles.total[page]
		})...)
	}
	return best(hits, limit)
}

// ranking is the scores of one shelf for one query.
type ranking struct {
	shelf                   *shelfWords
	meanSection, meanPage   float32
	sections, pages, titles *scores
}

func (r ranking) offer(term weighedTerm) {
	p := r.shelf.terms[term.lexeme]
	if p == nil {
		return
	}
	var inPage float32
	for n, found := range p.sections {
		section := r.shelf.sections[found.at]
		r.sections.offer(found.at, term.weight*saturate(found.count, saturation, section.length/r.meanSection))
		inPage += found.count
		if lastOfPage := n+1 == len(p.sections) || r.shelf.sections[p.sections[n+1].at].page != section.page; lastOfPage {
			r.pages.offer(section.page, term.weight*saturate(inPage, wholeSaturation, r.shelf.pageLengths[section.page]/r.meanPage))
			inPage = 0
		}
	}
	for _, found := range p.titles {
		r.titles.offer(found.at, term.weight*saturate(found.count, saturation, 1))
	}
}

// hits scores each document by its best section, plus what more makes of the document and its second section's score.
func (s *shelfWords) hits(sections []float32, more func(page int32, second float32) float32) (hits []hit) {
	for start, end := 0, 0; start < len(sections); start = end {
		page, first, second := s.sections[start].page, start, -1
		for end = start + 1; end < len(sections) && s.sections[end].page == page; end++ {
			if sections[end] > sections[first] {
				first, second = end, first
			} else if second < 0 || sections[end] > sections[second] {
				second = end
			}
		}
		var secondScore float32
		if second >= 0 {
			secondScore = sections[second]
		}
		found := hit{pageKey: pageKey{s.ID, page}, score: sections[first] + more(page, secondScore)}
		if found.score <= 0 {
			continue
		}
		found.sections = []int64{s.sections[first].id}
		if secondScore > secondShown*sections[first] {
			found.sections = append(found.sections, s.sections[second].id)
		}
		hits = append(hits, found)
	}
	return hits
}

func best(hits []hit, limit int) []hit {
	slices.SortFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.shelf, b.shelf), cmp.Compare(a.page, b.page))
	})
	return hits[:min(len(hits), limit)]
}

// scores adds up concepts. Of the terms that stand for one concept, only the one that scores best counts.
type scores struct {
	total, offered []float32
	touched        []int32
}

func newScores(size int) *scores {
	return &scores{total: make([]float32, size), offered: make([]float32, size)}
}

func (s *scores) offer(at int32, score float32) {
	if s.offered[at] == 0 {
		s.touched = append(s.touched, at)
	}
	s.offered[at] = max(s.offered[at], score)
}

func (s *scores) settle() {
	for _, at := range s.touched {
		s.total[at] += s.offered[at]
		s.offered[at] = 0
	}
	s.touched = s.touched[:0]
}
