package search

import (
	"context"
	"slices"
	"strings"

	"rote/db"
)

// How much one occurrence of a word counts, by the field that Postgres kept it in.
var (
	pageFields    = [4]float32{1, 0.7, 0.4}  // title, summary, the words around links to the page
	sectionFields = [4]float32{3, 1, 0.2, 1} // own heading, headings above, code, prose
)

// shelfWords is the inverted index of one version of a shelf. It never changes once it is made.
type shelfWords struct {
	ID       string
	terms    map[string]*postings
	sections []indexedSection
	// pageLengths has the weighed number of words in each document.
	pageLengths []float32
	length      float32
}

type indexedSection struct {
	id     int64
	page   int32
	length float32
}

// postings says where a term occurs: in which sections, and in what is said of which documents.
type postings struct {
	sections, titles []posting
	// pages counts the documents whose sections have it.
	pages int
}

type posting struct {
	at    int32
	count float32
}

func (i *Index) load(ctx context.Context, shelves []db.Shelf) (loaded collection, err error) {
	for _, shelf := range shelves {
		index, err := i.words.get(ctx, shelf.ID, shelf.Version, func(ctx context.Context) (*shelfWords, error) {
			index := &shelfWords{ID: shelf.ID, terms: map[string]*postings{}}
			err := i.options.DB.Documents.ShelfTerms(ctx, shelf.ID, index.add)
			for _, p := range index.terms {
				p.sections = slices.Clone(p.sections) // gives back the room that appending left over
			}
			return index, err
		})
		if err != nil {
			return nil, err
		}
		loaded = append(loaded, index)
	}
	return loaded, nil
}

// add takes the terms of the next section or, for the section 0, of the next document.
func (s *shelfWords) add(section int64, terms []db.Term) {
	if section == 0 {
		for _, term := range terms {
			p := s.postingsOf(term.Lexeme)
			p.titles = counted(p.titles, int32(len(s.pageLengths)), pageFields[term.Field])
		}
		s.pageLengths = append(s.pageLengths, 0)
		return
	}
	next := indexedSection{id: section, page: int32(len(s.pageLengths) - 1)}
	at := int32(len(s.sections))
	s.sections = append(s.sections, next)
	for _, term := range terms {
		p := s.postingsOf(term.Lexeme)
		if len(p.sections) == 0 || s.sections[p.sections[len(p.sections)-1].at].page != next.page {
			p.pages++
		}
		p.sections = counted(p.sections, at, sectionFields[term.Field])
		next.length += min(sectionFields[term.Field], 1)
	}
	s.sections[at] = next
	s.pageLengths[next.page] += next.length
	s.length += next.length
}

func (s *shelfWords) postingsOf(lexeme string) *postings {
	p := s.terms[lexeme]
	if p == nil {
		p = &postings{}
		s.terms[strings.Clone(lexeme)] = p
	}
	return p
}

func counted(list []posting, at int32, count float32) []posting {
	if len(list) == 0 || list[len(list)-1].at != at {
		return append(list, posting{at, count})
	}
	list[len(list)-1].count += count
	return list
}
