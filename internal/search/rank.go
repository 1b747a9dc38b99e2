package search

import (
	"cmp"
	"math"
	"slices"
)

// BM25's usual constants, and how a document's score is made of its best section's, its whole text's and its title's.
var (
	saturation   float32 = 1.2
	lengthEffect float32 = 0.75
	wholeShare   float32 = 1.0
	titleShare   float32 = 0.6
	wholeSat     float32 = 3
)

// A document's second section goes with its best one if it scores this share of it.
const secondSection = 0.7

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
		sections, pages := newScores(len(shelf.sections)), newScores(len(shelf.pageLengths))
		titles := newScores(len(shelf.pageLengths))
		for _, idea := range query {
			for _, term := range idea {
				p := shelf.terms[term.lexeme]
				if p == nil {
					continue
				}
				var inPage float32
				for n, found := range p.sections {
					section := shelf.sections[found.at]
					sections.offer(found.at, term.weight*saturate(found.count, saturation, section.length/meanSection))
					if inPage += found.count; n+1 == len(p.sections) || shelf.sections[p.sections[n+1].at].page != section.page {
						pages.offer(section.page, term.weight*saturate(inPage, wholeSat, shelf.pageLengths[section.page]/meanPage)*(saturation+1)/(wholeSat+1))
						inPage = 0
					}
				}
				for _, found := range p.titles {
					titles.offer(found.at, term.weight*saturate(found.count, saturation, 1))
				}
			}
			sections.settle()
			pages.settle()
			titles.settle()
		}
		hits = append(hits, shelf.hits(sections.total, func(page int32) float32 {
			return wholeShare*pages.total[page] + titleShare*titles.total[page]
		})...)
	}
	return best(hits, limit)
}

// hits scores each document by its best section, plus what the document as a whole earns.
func (s *shelfWords) hits(sections []float32, ofPage func(page int32) float32) (hits []hit) {
	for start, end := 0, 0; start < len(sections); start = end {
		page, first, second := s.sections[start].page, start, -1
		for end = start + 1; end < len(sections) && s.sections[end].page == page; end++ {
			if sections[end] > sections[first] {
				first, second = end, first
			} else if second < 0 || sections[end] > sections[second] {
				second = end
			}
		}
		found := hit{pageKey: pageKey{s.ID, page}, score: sections[first] + ofPage(page)}
		if found.score <= 0 {
			continue
		}
		found.sections = []int64{s.sections[first].id}
		if second >= 0 && sections[second] >= secondSection*sections[first] {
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
