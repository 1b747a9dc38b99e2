package run

import (
	"maps"
	"slices"
)

// Said returns what people, sites and models said in the event, without Rote's own words.
func (e Event) Said() []string {
	said := slices.Clone(e.Quotes)
	if e.Quotes == nil {
		said = e.saidInProse()
	}
	if e.Kind == EventUser {
		said = append(said, e.Text)
	}
	if e.Kind == EventSlot {
		said = append(said, e.Name)
	}
	return distinct(said)
}

// Said returns what people, sites and models said in the result, without Rote's own words.
func (r Result) Said() []string {
	said := slices.Concat(r.Failure.said(), r.Quotes, r.Slots)
	if r.Quotes == nil {
		said = slices.Concat(said, saidInAll(r.Heals...), SaidIn(r.Note))
	}
	if r.DoneBy != nil {
		said = append(said, slices.Sorted(maps.Values(r.DoneBy.Inputs))...)
	}
	if r.NewWording != nil {
		said = append(said, r.NewWording.Words())
	}
	for _, write := range slices.Concat(r.Writes, r.EarlierWrites) {
		said = append(said, write.URL)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Outputs)) {
		output := r.Outputs[name]
		said = slices.Concat(said, []string{name, output.Text}, output.Items, output.Columns, slices.Concat(output.Rows...))
	}
	return distinct(said)
}

func (f *Failure) said() []string {
	if f == nil {
		return nil
	}
	said := slices.Clone(f.Quotes)
	if f.Quotes == nil {
		said = f.saidInProse()
	}
	for _, candidate := range f.Candidates {
		said = append(said, candidate.Name)
		candidate.Target.MapText(func(text string) string {
			said = append(said, text)
			return text
		})
	}
	for _, suggestion := range f.Suggestions {
		said = append(said, suggestion.Task)
	}
	return append(said, f.saidInDifferences()...)
}

// distinct drops empty and repeated texts, and keeps the order.
func distinct(texts []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
