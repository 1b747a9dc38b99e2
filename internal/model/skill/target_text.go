package skill

import "slices"

func (t *Target) mapText(name part, change func(part, string) string) *Target {
	if t == nil {
		return nil
	}
	c := *t
	c.Name, c.CSS, c.Frames = change(name, t.Name), change(partCSS, t.CSS), mapAll(partMarkup, t.Frames, change)
	c.Frame = t.Frame.mapText(partContext, change)
	c.Within = slices.Clone(t.Within)
	for i := range c.Within {
		scope := &c.Within[i]
		scope.Name, scope.Keys = change(partContext, scope.Name), slices.Clone(scope.Keys)
		for k := range scope.Keys {
			key := &scope.Keys[k]
			key.Text, key.Column = change(partContext, key.Text), change(partMarkup, key.Column)
		}
	}
	if t.Mark != nil {
		kind := partMarkup
		if slices.Contains([]string{"label", "column", "heading", "shape"}, t.Mark.By) {
			kind = partContext
		}
		c.Mark = &Mark{By: t.Mark.By, Value: change(kind, t.Mark.Value)}
	}
	c.Hints = t.Hints.mapText(change)
	return &c
}

func mapAll(p part, texts []string, change func(part, string) string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		texts[i] = change(p, texts[i])
	}
	return texts
}
