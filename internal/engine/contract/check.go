package contract

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

// Check returns the fields of a request that a write's contract does not explain. With none, the request is that write.
func Check(s Scene, write skill.Write, r observed.Request) []run.Difference {
	terms := write.Contract.Terms
	address := s.Blanker.Fold(r.URL)
	fields := s.fieldsOf(r, func(whole skill.Pair) bool {
		return hasField(terms, s.nameIn(terms, whole.Name)) || s.isTyped(whole.Value)
	})
	if r.Unread && s.uploaded() { // a large file hides what follows it, and is itself explained
		fields = fields[:len(fields)-1]
		terms = slices.DeleteFunc(slices.Clone(terms), func(t skill.Term) bool {
			return !slices.ContainsFunc(fields, func(field skill.Pair) bool { return s.nameIn(terms, field.Name) == t.Field })
		})
	}
	return s.compare(terms, slices.Concat(write.Path.Variables(address), fields), s.answersBefore(r))
}

// Resembles reports whether a request that breaks a contract is still mostly that write, and not another call to its address.
func Resembles(write skill.Write, differences []run.Difference) bool {
	absent := slices.DeleteFunc(slices.Clone(differences), func(d run.Difference) bool { return d.Sent != "" })
	return 2*len(absent) <= len(write.Contract.Terms)
}

// LostInput names a field that should carry a typed value and does not, in a write that has no contract yet. It may be "".
func LostInput(s Scene, write skill.Write, r observed.Request) string {
	outline := r.Outline()
	for _, name := range slices.Sorted(maps.Keys(write.Carries)) {
		sent, present := outline[strings.TrimSuffix(name, "[]")]
		text := s.Values.Fill(write.Carries[name])
		_, isNumber := notation.Number(sent)
		// Markup and masks may change a value's marks, and an editor may wrap it, but its letters and digits stay.
		wrapped := !isNumber && strings.Contains(squashed(textOf(sent)), squashed(text))
		switch {
		case present && !sameValue(text, s.decimalMarkOf(write.Carries[name]), sent) && !wrapped:
			return name
		case !present && text != "" && !slices.ContainsFunc(s.valuesOf(r), func(field skill.Pair) bool { return s.hasText(field, write.Carries[name]) }):
			return name
		}
	}
	return ""
}

func (s Scene) isTyped(value string) bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool { return n.types() && sameText(s.Values.Fill(n.entered()), value) })
}

// group is all that a contract and a request have under one name.
type group struct {
	name  string
	terms []skill.Term
	sent  []skill.Pair
	// unmet are the terms that found no value, and left the values that found no term.
	unmet []skill.Term
	left  []skill.Pair
	// met are the terms that found theirs, and byChance those that found only the taught one.
	met, byChance []skill.Term
}

func (s Scene) compare(terms []skill.Term, fields []skill.Pair, answers bag) []run.Difference {
	groups := s.grouped(terms, fields)
	checker := &checker{scene: s, terms: terms, data: append(s.recordData(0), answers...), entries: sync.OnceValue(s.entries)}
	var met []skill.Term
	for _, g := range groups {
		checker.match(g)
		met = append(met, g.met...)
	}
	var differences []run.Difference
	for _, g := range groups {
		// A taught value may stand only where another field shows that the input or the row has arrived.
		for _, term := range g.byChance {
			if !slices.ContainsFunc(met, func(other skill.Term) bool { return vouchesFor(other, term) }) {
				g.unmet = append(g.unmet, term)
			}
		}
		if len(g.unmet)+len(g.left) > 0 {
			differences = append(differences, s.difference(g))
		}
	}
	return differences
}

func (s Scene) grouped(terms []skill.Term, fields []skill.Pair) []*group {
	var groups []*group
	byName := map[string]*group{}
	of := func(name string) *group {
		if byName[name] == nil {
			byName[name] = &group{name: name}
			groups = append(groups, byName[name])
		}
		return byName[name]
	}
	for _, term := range terms {
		of(term.Field).terms = append(of(term.Field).terms, term)
	}
	for _, field := range fields {
		g := of(s.nameIn(terms, field.Name))
		g.sent = append(g.sent, field)
	}
	return groups
}

type checker struct {
	scene   Scene
	terms   []skill.Term
	data    bag
	entries func() bag
}

// strictness orders terms so that one which takes many values does not take that of one which takes few.
var strictness = map[skill.FieldOrigin]int{skill.OriginInput: 0, skill.OriginFixed: 1, skill.OriginRecord: 2, skill.OriginGenerated: 3, skill.OriginAny: 4}

// turnOf is a term's strictness. One whose input is left out takes only what the others have left.
func (c *checker) turnOf(term skill.Term) int {
	if isLeftOut(c.scene, term) {
		return len(strictness)
	}
	return strictness[term.Origin]
}

// match gives each term of a group its values. An empty value needs no term.
func (c *checker) match(g *group) {
	free := make([]bool, len(g.sent))
	for i, field := range g.sent {
		free[i] = field.Value != ""
	}
	terms := slices.Clone(g.terms)
	slices.SortStableFunc(terms, func(a, b skill.Term) int { return c.turnOf(a) - c.turnOf(b) })
	lastTyped := -1
	for _, term := range terms {
		if c.matchUnentered(g, term, free) {
			continue
		}
		// Typed values keep their order, as a payer and a payee must. Chosen ones are a set.
		from, inOrder := 0, term.Origin == skill.OriginInput && c.scene.typed(term.Value)
		if inOrder {
			from = lastTyped + 1
		}
		at := c.take(term, g.sent, free, from)
		switch {
		case at >= 0 && inOrder:
			g.met, lastTyped = append(g.met, term), at
		case at >= 0:
			g.met = append(g.met, term)
		case term.Chance != "" && c.take(c.scene.fixed(term.Chance), g.sent, free, 0) >= 0:
			g.byChance = append(g.byChance, term)
		case !c.mayBeAbsent(term, g):
			g.unmet = append(g.unmet, term)
		}
	}
	for i, field := range g.sent {
		if free[i] && (len(g.terms) > 0 || !c.mayBeNew(field)) {
			g.left = append(g.left, field)
		}
	}
}

// matchUnentered is match for a term that stands for no text: an input that is left out, or a box's state. It reports false for any other.
func (c *checker) matchUnentered(g *group, term skill.Term, free []bool) bool {
	switch {
	case isLeftOut(c.scene, term):
		takeUntouched(c.scene, term, g.sent, free)
	case term.Form != skill.AsTick:
		return false
	case takeTick(c.scene, term, g.sent, free, len(g.terms) == 1):
		g.met = append(g.met, term)
	default:
		g.unmet = append(g.unmet, term)
	}
	return true
}

// take marks the values that a term explains as no longer free, and returns the place of the last one, or -1.
func (c *checker) take(term skill.Term, sent []skill.Pair, free []bool, from int) int {
	last := -1
	for i := from; i < len(sent) && (last < 0 || takesMany(term)); i++ {
		if free[i] && (c.allows(term, sent[i]) || c.allowsBeforeTurn(term, sent[i])) {
			free[i], last = false, i
		}
	}
	return last
}

func (c *checker) allows(term skill.Term, field skill.Pair) bool {
	switch term.Origin {
	case skill.OriginInput:
		return slices.ContainsFunc(c.scene.templatesOf(term), func(template string) bool { return c.scene.follows(term, template, field.Value) })
	case skill.OriginRecord:
		if term.Form == skill.AsPart {
			return c.scene.isTextAroundRecord(term, field.Value)
		}
		overwrites := term.Blank && field.Value != "0" && isVersion(field.Value)
		return c.cameWith(term.Source, field) && !overwrites && (term.Form != skill.AsToken || tokenText.MatchString(field.Value))
	case skill.OriginGenerated:
		return isOfForm(term, field.Value) || c.cameWithOtherStart(term, field)
	case skill.OriginFixed:
		return c.scene.isFixedValue(term, field.Value) || c.cameWithOtherStart(term, field)
	}
	return term.Origin == skill.OriginAny
}

// allowsBeforeTurn reports whether a fixed field differs only by naming the page that Rote has turned to.
func (c *checker) allowsBeforeTurn(term skill.Term, field skill.Pair) bool {
	isTaught := func(value string) bool { return c.scene.isFixedValue(term, value) }
	return term.Origin == skill.OriginFixed && slices.ContainsFunc(c.scene.Turns.Undone(field), isTaught)
}

// templatesOf returns a term's template, or what a correction has had a step enter in its place.
func (s Scene) templatesOf(term skill.Term) []string {
	var corrected []string
	for _, note := range s.Notes {
		if note.entered() == term.Value {
			return []string{term.Value}
		}
		if note.Corrected && note.entered() != "" {
			corrected = append(corrected, note.entered())
		}
	}
	return append(corrected, term.Value)
}

func (s Scene) isFixedValue(term skill.Term, sent string) bool {
	switch {
	case term.Digest != "":
		return term.Digest == s.Digest(sent)
	case term.Form == skill.AsAddress:
		return sameAddress(term.Value, sent)
	case isAmount(term.Value) || isAmount(sent):
		return sameNumber(term.Value, sent, "") || sameText(term.Value, sent)
	}
	return sameText(term.Value, sent)
}

func (c *checker) cameWithOtherStart(term skill.Term, field skill.Pair) bool {
	return c.scene.OtherStart && term.Source != "" && !term.ByPerson && c.cameWith(term.Source, field)
}

// cameWith reports whether this run's record has a value where the taught record had its own.
func (c *checker) cameWith(source skill.Source, field skill.Pair) bool {
	page := bag(c.scene.current().Page.Values)
	switch source {
	case skill.InControl:
		return slices.ContainsFunc(controlsNamed(c.scene.current().Page, field.Name), func(control observed.FormField) bool {
			return holdsValue(control, field.Value) || control.Ticks && (field.Value == "true") == (len(control.Values) > 0) && !isDistinctive(field.Value)
		})
	case skill.InRecordRow:
		return c.scene.rows().has(field.Value) || c.scene.rows().mentions(field.Value)
	case skill.InAddresses:
		return c.scene.addresses().mentions(field.Value)
	case skill.InPage:
		return page.has(field.Value) || page.names(field.Name, field.Value)
	case skill.InData:
		return c.data.has(field.Value) || c.data.mentions(field.Value)
	case skill.InEntry:
		return c.isInEntry(field.Value)
	}
	return true
}

// isInEntry allows for an input that is only a part of its record's name, and so finds no entry.
func (c *checker) isInEntry(value string) bool {
	if entries := c.entries(); len(entries) > 0 {
		return entries.has(value) || entries.mentions(value)
	}
	return c.data.has(value) || bag(c.scene.current().Page.Values).has(value)
}

func (c *checker) mayBeAbsent(term skill.Term, g *group) bool {
	switch {
	case term.Origin == skill.OriginAny:
		return true
	case isPath(term.Field): // a start address of another depth has other parts
		return len(g.sent) == 0
	case term.Origin == skill.OriginRecord:
		return !term.Filled
	case term.Origin == skill.OriginInput:
		return c.scene.Values.Fill(term.Value) == "" || term.Form == skill.AsFile && len(g.sent) > 0 && g.sent[0].Value == ""
	}
	return c.scene.OtherStart && term.Source != "" && !term.ByPerson
}

// mayBeNew reports whether a field that teaching did not see is harmless: more of a record that is sent back whole, or of a grid.
func (c *checker) mayBeNew(field skill.Pair) bool {
	if slices.Contains(c.scene.Turns.Undone(field), "") || c.isNewTick(field) {
		return true
	}
	sendsData := slices.ContainsFunc(c.terms, func(t skill.Term) bool {
		return (t.Source == skill.InData || t.Source == skill.InEntry) && !isPath(t.Field) && !t.Filled
	})
	isNested := strings.ContainsAny(field.Name, ".[")
	if sendsData && (c.data.names(field.Name, field.Value) || isNested && c.data.has(field.Value)) {
		return true
	}
	return (c.scene.OtherStart || c.isOfAnotherRow(field.Name)) && c.cameWith(skill.InControl, field)
}

// isOfAnotherRow reports whether a field is named as the one of the input's row is, in a form that sends those of all its rows.
func (c *checker) isOfAnotherRow(name string) bool {
	if slices.ContainsFunc(controlsNamed(c.scene.current().Page, name), func(control observed.FormField) bool { return control.Ticks }) {
		return false
	}
	return slices.ContainsFunc(c.terms, func(own skill.Term) bool {
		before, rest, hasInput := strings.Cut(own.Field, "{{")
		_, after, _ := strings.Cut(rest, "}}")
		isAlike := func(other string) bool { return strings.HasPrefix(other, before) && strings.HasSuffix(other, after) }
		return hasInput && before+after != "" && isAlike(c.scene.plainName(name)) && slices.ContainsFunc(c.terms, func(t skill.Term) bool {
			return t.Origin == skill.OriginRecord && t.Source == skill.InControl && isAlike(t.Field)
		})
	})
}
