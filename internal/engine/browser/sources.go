package browser

import (
	"context"

	"rote/internal/model/skill"
)

// Surroundings are the texts by which a task may pick an element.
type Surroundings struct {
	// Type is that of an <input>, and Label is the text just before the element.
	Role, Type, Name, Label string
	// Rows has the texts of the rows and cards around it, and Titles those of its page, section, column and groups.
	Rows, Titles []string
	// Record has the texts of the nearest row or card, and Rivals the names of the elements of its kind around it.
	Record, Rivals []string
	// InMenu is set if it is a part of the site's navigation, and HasTwins if others around it have its name.
	InMenu, HasTwins bool
}

// Surroundings returns those of the element that an action on this one means.
func (el *Element) Surroundings(ctx context.Context, action skill.Action) (Surroundings, error) {
	return ask[Surroundings](ctx, el.world, "textsAround", el.handle, action)
}

// Source is a text that could be copied from a page.
type Source struct {
	Text, Label string
	Element     *Element `json:"-"`
	// Own is set if it is the text of the element that Sources was given, and InRecord if it is in that element's row or card.
	Own, InRecord bool
	// Heading is set for a title, and Listed for a link, or a text in a row or a menu.
	Heading, Listed bool
	// Whole is all that a read of its element gives. It and the targets are empty until the source has been described.
	Whole string
	// Target finds the element by its label or place, and Sentence by its first words. Either is nil if it would not.
	Target, Sentence *skill.Target
}

// Sources lists the texts of the top document, and those of an element's frame. near may be nil.
// Of the top document's, the likeliest are described, up to a count.
func (f Finder) Sources(ctx context.Context, near *Element, subject Subject, described int) ([]Source, error) {
	top, ok := f.tabs.world("")
	if !ok {
		return nil, ErrStale
	}
	if near != nil && near.frame == nil {
		return sourcesIn(ctx, near, subject, described)
	}
	sources, err := sourcesIn(ctx, &Element{world: top}, subject, described)
	if err != nil || near == nil {
		return sources, err
	}
	inFrame, err := sourcesIn(ctx, near, subject, 0)
	return append(sources, inFrame...), err
}

// sourcesIn lists the texts of an element's document.
func sourcesIn(ctx context.Context, in *Element, subject Subject, described int) (sources []Source, err error) {
	subject.Values = append([]string{}, subject.Values...)
	found, err := ask[[]struct {
		Source
		Handle int
	}](ctx, in.world, "listSources", subject, described, in.handle)
	for _, one := range found {
		one.Element = &Element{world: in.world, handle: one.Handle, frame: in.frame}
		sources = append(sources, one.Source)
	}
	return sources, err
}

// Described returns a source of the present page with its targets.
func (s Source) Described(ctx context.Context, subject Subject) (Source, error) {
	subject.Values = append([]string{}, subject.Values...)
	el := s.Element
	described, err := ask[Source](ctx, el.world, "describeSource", el.handle, subject)
	s.Whole, s.Target, s.Sentence = described.Whole, described.Target, described.Sentence
	if err != nil || el.frame == nil {
		return s, err
	}
	frame, err := el.frame.Describe(ctx, skill.Click, Subject{Wording: subject.Wording})
	if !frame.Unique {
		s.Target, s.Sentence = nil, nil
	}
	for _, target := range []*skill.Target{s.Target, s.Sentence} {
		if target != nil {
			target.Frame = frame.Target
		}
	}
	return s, err
}
