package skill

import (
	"cmp"
)

// Surrounding is a text near a target that helps to find it, and that a person can see on the page.
type Surrounding struct {
	// Label says where the text stands, as in "In the dialog".
	Label, Text string
}

var markLabels = map[string]string{"label": "Beside", "column": "In the column", "heading": "Under the heading", "text": "That says"}

func (m Mark) visible() bool { return markLabels[m.By] != "" }

// Surroundings lists those texts: the target's mark, and then its rows, groups and page.
func (t *Target) Surroundings() []Surrounding {
	var all []Surrounding
	if t != nil {
		t.eachSurrounding(func(label string, text *string) { all = append(all, Surrounding{label, *text}) })
	}
	return all
}

// withSurroundings returns a copy of the target with other texts for the first of its surroundings.
func (t *Target) withSurroundings(texts []string) *Target {
	c := t.mapText(partName, func(_ part, text string) string { return text })
	c.eachSurrounding(func(_ string, text *string) {
		if len(texts) > 0 {
			// An empty text is refused later, and must not hide its field meanwhile.
			*text, texts = cmp.Or(squeeze(texts[0]), *text), texts[1:]
		}
	})
	return c
}

func (t *Target) eachSurrounding(visit func(label string, text *string)) {
	if t.Mark != nil && t.Mark.visible() {
		visit(markLabels[t.Mark.By], &t.Mark.Value)
	}
	for i := range t.Within {
		scope := &t.Within[i]
		for k := range scope.Keys {
			visit("In the row whose "+cmp.Or(scope.Keys[k].Column, "text")+" is", &scope.Keys[k].Text)
		}
		switch {
		case scope.Kind == OnPage:
			visit("On the page that shows", &scope.Name)
		case scope.Name != "":
			visit("In the "+string(scope.Kind), &scope.Name)
		}
	}
}
