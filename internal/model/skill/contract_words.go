package skill

import (
	"cmp"
	"slices"
	"strings"

	"rote/internal/model/say"
	"rote/internal/platform/clip"
)

// maxShownTerms bounds the values that the rule of a repeated field spells out.
const maxShownTerms = 12

// Rule is what a contract says of one field, in plain words.
type Rule struct {
	// Field is the terms' own, and Label is the same for people.
	Field, Label string
	Origin       FieldOrigin
	// From says where the value comes from, and Must what a replay must send.
	From, Must string
	// Taught is what teaching asked for, if a person has decided otherwise since.
	Taught string
	// minor is set for a field that people seldom look for: one that must be empty, or that the page or the record fills.
	minor bool
	// wasInput keeps a field that a person has freed from its input among the inputs, where it is seen.
	wasInput bool
}

// Rules puts a write's contract in plain words, with inputs and fixed values first.
func (w Write) Rules() []Rule {
	if !w.HasContract() {
		return nil
	}
	terms, taught := byField(w.Terms()), byField(w.Decided.Taught)
	var rules []Rule
	for _, field := range fieldsOf(w.Terms(), w.Decided.Taught) {
		rules = append(rules, ruleOf(field, terms[field], taught[field]))
	}
	rank := func(r Rule) int {
		switch {
		case r.wasInput:
			return 0
		case r.minor:
			return len(FieldOrigins) + slices.Index(FieldOrigins, r.Origin)
		}
		return slices.Index(FieldOrigins, r.Origin)
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(rank(a), rank(b)) })
	return rules
}

func byField(terms []Term) map[string][]Term {
	grouped := map[string][]Term{}
	for _, term := range terms {
		grouped[term.Field] = append(grouped[term.Field], term)
	}
	return grouped
}

func ruleOf(field string, terms, taught []Term) Rule {
	lead := Term{Origin: OriginFixed}
	if len(terms) > 0 {
		lead = slices.MinFunc(terms, func(a, b Term) int {
			return cmp.Compare(slices.Index(FieldOrigins, a.Origin), slices.Index(FieldOrigins, b.Origin))
		})
	}
	rule := Rule{Field: field, Label: FieldLabel(field), Origin: lead.Origin, From: lead.originWords(), Must: TermWords(terms)}
	if lead.ByPerson || len(taught) > 0 {
		rule.From, rule.Taught, rule.wasInput = "A person", TermWords(taught), HasOrigin(taught, OriginInput)
		return rule
	}
	rule.minor = lead.Origin == OriginRecord || lead.Origin == OriginGenerated || len(termKeys(terms)) == 0
	return rule
}

// FieldLabel shows a term's field to a person.
func FieldLabel(field string) string { return cmp.Or(Readable(field), "the body") }

// FieldList names some fields for a person, and no more than fit in a sentence.
func FieldList(fields []string) string {
	const mostNamed, longestName = 10, 80
	var names []string
	for _, field := range fields {
		if name := "“" + clip.Runes(FieldLabel(field), longestName) + "”"; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], "and more")
	}
	return strings.Join(names, ", ")
}

func (t Term) originWords() string {
	switch t.Origin {
	case OriginInput:
		return t.inputWords()
	case OriginRecord:
		return "The record"
	case OriginGenerated:
		return "Generated"
	case OriginFixed:
		return "Fixed"
	}
	return "Not known yet"
}

func (t Term) inputWords() string {
	switch {
	case HasSlot(t.Value):
		return "An input"
	case len(References(t.Value)) > 0:
		return "A secret"
	}
	return "A step"
}

// TermWords says what a replay must send in a field that has these terms.
func TermWords(terms []Term) string { return TermText(terms).String() }

// TermText is TermWords with its quotations kept apart.
func TermText(terms []Term) say.Text {
	if len(terms) == 0 {
		return say.Textf("nothing")
	}
	var words []say.Text
	for _, term := range terms {
		words = append(words, term.words())
	}
	words = slices.CompactFunc(words, func(a, b say.Text) bool { return a.String() == b.String() })
	if len(words) > maxShownTerms {
		words = append(words[:maxShownTerms], say.Textf("and more"))
	}
	return say.Join(words, "; ")
}

// formWords has, for each form, what stands before and after an input's value, and the words for a generated one.
var formWords = map[Form]struct{ before, after, generated say.Own }{
	"":        {},
	AsTidied:  {after: ", in any letter case or spacing"},
	AsMarkup:  {after: ", inside HTML"},
	AsNumber:  {before: "the number ", generated: "any number"},
	AsDate:    {before: "the date or time ", generated: "any date or time"},
	AsDay:     {before: "the date "},
	AsPart:    {before: "a text with ", after: " in it"},
	AsFile:    {before: "the content, size or type of the file "},
	AsChoice:  {before: "the page's own value for "},
	AsTick:    {before: "the box's state, as ", after: " says"},
	AsToken:   {generated: "any token"},
	AsNext:    {},
	AsAddress: {before: "the address ", after: ", ids aside", generated: "any address"},
}

var sourceWords = map[Source]say.Own{
	"":          "the record's own value",
	InControl:   "what the record's form came with",
	InRecordRow: "a value from the record's row",
	InAddresses: "a value from the record's address",
	InPage:      "a value from the record's page",
	InData:      "a value from the record's data",
	InEntry:     "a value from the record's own entry in the page's data",
}

func (t Term) words() say.Text {
	switch {
	case t.Origin == OriginInput:
		return t.inputRule()
	case t.Origin == OriginRecord:
		return t.recordRule()
	case t.Origin == OriginGenerated && t.Form == AsNext:
		return say.Textf("%s, or a later number", quotePlain(t.Value))
	case t.Origin == OriginGenerated:
		return say.Textf("%s", cmp.Or(formWords[t.Form].generated, "what the page makes"))
	case t.Origin == OriginFixed:
		return t.fixedRule()
	case t.ByPerson:
		return say.Textf("anything")
	}
	return say.Textf("anything, until a good run has learned it")
}

func quotePlain(text string) say.Text { return quote(Inert(text)) }

func (t Term) inputRule() say.Text {
	value := say.Textf("what was entered")
	if t.Value != "" {
		value = quote(t.Value)
	}
	words := say.Textf("%s%s%s", formWords[t.Form].before, value, formWords[t.Form].after)
	if t.Factor != "" && t.Factor != "1" {
		words = words.Addf(" × %s", say.Own(t.Factor))
	}
	if t.Chance != "" {
		words = words.Addf(", or %s", quotePlain(t.Chance))
	}
	return words
}

func (t Term) recordRule() say.Text {
	words := say.Textf("%s", cmp.Or(sourceWords[t.Source], sourceWords[""]))
	switch {
	case t.Filled:
		return words.Addf(", and not empty")
	case t.Blank:
		return words.Addf(", which must be empty")
	}
	return words
}

func (t Term) fixedRule() say.Text {
	const shownOfDigest = 6
	switch {
	case t.Digest != "":
		return say.Textf("one value, kept only as a hash (…%s)", say.Own(t.Digest[max(len(t.Digest)-shownOfDigest, 0):]))
	case t.Value == "":
		return say.Textf("nothing")
	case t.Form == AsAddress:
		return say.Textf("%s, ids aside", quotePlain(t.Value))
	}
	return quotePlain(t.Value)
}

// Words names an endpoint as a write's own words do.
func (e Endpoint) Words() say.Text {
	return Write{Method: e.Method, Path: Path{Pattern: e.Path}, Operation: e.Operation}.Words()
}

func (e Endpoint) String() string { return e.Words().String() }

var classWords = map[Class]struct{ noun, meaning string }{
	ClassWrite:        {"a write", "A replay must send it, and the site must accept it."},
	ClassDraft:        {"a draft", "A write that need not come, such as an autosave."},
	ClassRead:         {"a read", "It only fetches something, and is let through."},
	ClassHousekeeping: {"housekeeping", "The page's own business. It is let through, and never required."},
}

// Meaning says what a replay does with a request of the class.
func (c Class) Meaning() string { return classWords[c].meaning }

func (w Write) classLine() string {
	return w.String() + " is " + classWords[cmp.Or(w.Class, ClassWrite)].noun
}

func (w Write) siteLine() string {
	return w.String() + " goes to " + cmp.Or(w.Site, "the page's own site")
}

func (w Write) ruleLine(field string, terms []Term) string {
	if len(terms) > 0 && terms[0].Origin == OriginAny && terms[0].ByPerson {
		return w.String() + ": " + FieldLabel(field) + " may vary"
	}
	return w.String() + ": " + FieldLabel(field) + " must hold " + TermWords(terms)
}

// StepChange is a difference between two takes of a step, in plain words. Either side may be empty.
type StepChange struct{ Before, After string }

// RequestChanges compares the requests of two takes of a step. What one of them had yet to learn is no change.
func RequestChanges(before, after Step) (changes []StepChange) {
	old, current := before.Requests(), after.Requests()
	if slices.EqualFunc(old, current, func(a, b Write) bool { return a.Endpoint() == b.Endpoint() }) {
		for i := range old {
			changes = append(changes, old[i].changesTo(current[i])...)
		}
		return changes
	}
	bothSeen := before.effectSeen() && after.effectSeen()
	successors, paired := pairRequests([]Step{before}, []Step{after}), map[int]bool{}
	for i, former := range old {
		if next, found := successors[i]; found {
			changes, paired[next.index] = append(changes, former.changesTo(next.Write)...), true
		} else if bothSeen && former.Required() {
			changes = append(changes, StepChange{Before: former.classLine()})
		}
	}
	for i, added := range current {
		if bothSeen && added.Required() && !paired[i] {
			changes = append(changes, StepChange{After: added.classLine()})
		}
	}
	return changes
}

func (w Write) changesTo(next Write) (changes []StepChange) {
	if w.classLine() != next.classLine() {
		changes = append(changes, StepChange{w.classLine(), next.classLine()})
	}
	if w.HasContract() && next.Contract == nil {
		return append(changes, StepChange{After: w.String() + " learns its contract again on its next good run"})
	}
	if !w.HasContract() || !next.HasContract() {
		return changes
	}
	if w.Site != next.Site {
		changes = append(changes, StepChange{w.siteLine(), next.siteLine()})
	}
	old, current := byField(w.Terms()), byField(next.Terms())
	for _, field := range fieldsOf(w.Terms(), next.Terms()) {
		before, after := w.ruleLine(field, old[field]), next.ruleLine(field, current[field])
		longerThanShown := !SameTerms(old[field], current[field]) && HasOrigin(current[field], OriginFixed)
		if before != after || longerThanShown {
			changes = append(changes, StepChange{before, after})
		}
	}
	return changes
}
