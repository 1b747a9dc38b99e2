package skill

import (
	"slices"

	"rote/internal/model/say"
)

// Signs are how a page showed that a step's write had worked. A replay must see all of them.
// A place is a digest of where a text stands in its page's markup.
type Signs struct {
	All []Sign `json:"all,omitempty"`
	// Tallies are the counts that stood on their own, as in a table of what was accepted and what was not.
	Tallies []Tally `json:"tallies,omitempty"`
	// Varying are the places whose text changed without being a sign, such as a clock or a record's own data.
	Varying []uint32 `json:"varying,omitempty"`
	// Furniture are the places whose text stood unchanged throughout. A replay may act before the page has drawn them.
	Furniture []uint32 `json:"furniture,omitempty"`
	// Meanwhile is what the page said while it was still working.
	Meanwhile []string `json:"meanwhile,omitempty"`
	// FormGoes is set if the fields that had been filled were gone afterwards.
	FormGoes bool `json:"form_goes,omitempty"`
	// Query is what the address that the write led to said in its query.
	Query []Indicator `json:"query,omitempty"`
	// Late is set if the result came only some time after the site's answer.
	Late bool `json:"late,omitempty"`
	// Poll is the request that the page repeated until it had the result, and Result is its last answer.
	Poll   *Path   `json:"poll,omitempty"`
	Result *Answer `json:"result,omitempty"`
}

// Tally says of each count in one place whether it was zero.
type Tally struct {
	Place uint32 `json:"place"`
	Zero  []bool `json:"zero"`
}

// SignKind is the way in which a page shows that a write has worked.
type SignKind string

// The kinds of sign.
const (
	// Says is a message.
	Says SignKind = "says"
	// ShowsValue is an input that the page shows back.
	ShowsValue SignKind = "value"
	// RowAdded and RowGone are a row that holds an input.
	RowAdded SignKind = "row_added"
	RowGone  SignKind = "row_gone"
	// RowSays is a new text in the row that an input names.
	RowSays SignKind = "row_says"
	// Recounts is a number that changed.
	Recounts SignKind = "recounts"
)

// Sign is one thing that a page showed after a write.
type Sign struct {
	Kind SignKind `json:"kind"`
	// Text is a phrase. Row is the one that names the row, for RowSays.
	Text  string `json:"text,omitempty"`
	Row   string `json:"row,omitempty"`
	Place uint32 `json:"place,omitempty"`
	// Within is set if the input that the sign holds, or that names its row, stood inside a longer text.
	Within bool `json:"within,omitempty"`
	// Passing is set for a message that went away by itself, so that it is enough to have seen it.
	Passing bool `json:"passing,omitempty"`
	// Optional is set for a text that may be the page's own content. It may be absent, but not reworded into another outcome.
	Optional bool `json:"optional,omitempty"`
}

// Answer is how a site answered a write that it accepted.
type Answer struct {
	Redirected bool `json:"redirected,omitempty"`
	Status     int  `json:"status,omitempty"`
	// Body is the form of the answer's body. It is empty if none was read.
	Body BodyForm `json:"body,omitempty"`
	// Indicators has one for each field of the body, except those of the records in it.
	Indicators []Indicator `json:"indicators,omitempty"`
}

// BodyForm is the form of an answer's body.
type BodyForm string

// The forms of a body.
const (
	BodyOfFields BodyForm = "fields"
	BodyOfMarkup BodyForm = "markup"
)

// Indicator is what one field of an answer held.
type Indicator struct {
	// Field is the field's name, without its numbers and inputs.
	Field string  `json:"field"`
	Holds Holding `json:"holds"`
	// Value is a flag, a status word or the phrase of a sentence.
	Value string `json:"value,omitempty"`
	// Usual is a checksum of what a record's own flag or word was, for HoldsUsual.
	Usual uint16 `json:"usual,omitempty"`
}

// Holding is the kind of thing that a field of an answer holds.
type Holding string

// What a field may hold.
const (
	HoldsFlag     Holding = "flag"
	HoldsWord     Holding = "word"
	HoldsSentence Holding = "sentence"
	HoldsNothing  Holding = "nothing"
	HoldsZero     Holding = "zero"
	HoldsPositive Holding = "positive"
	// HoldsSuccessCode is a number from 200 to 299 that repeats the answer's status.
	HoldsSuccessCode Holding = "success_code"
	// HoldsInput is an input that the answer repeats.
	HoldsInput Holding = "input"
	// HoldsUsual is a flag or a word of a small record, which may be the record's own or tell how the write went.
	HoldsUsual Holding = "usual"
	// HoldsSomething is an id or anything else that only has to be there.
	HoldsSomething Holding = "something"
	// HoldsRecord is a record or a list, whose fields are their own business. Its name is the beginning of theirs.
	HoldsRecord Holding = "record"
	// HoldsAnything is a field that says nothing about the outcome.
	HoldsAnything Holding = "anything"
)

// Words says what a sign requires.
func (s Sign) Words(values Values) say.Text {
	text := quote(values.Fill(s.Text))
	switch s.Kind {
	case Says:
		return say.Textf("the page says %s", text)
	case RowAdded:
		return say.Textf("a row with %s is added", text)
	case RowGone:
		return say.Textf("the row of %s is gone", text)
	case RowSays:
		return say.Textf("the row of %s shows %s", quote(values.Fill(s.Row)), text)
	case Recounts:
		return say.Textf("a count changes")
	}
	return say.Textf("the page shows %s", text)
}

// confirmationWords says what the page must show after the step.
func (e *Effect) confirmationWords(values Values) []say.Text {
	var checks []say.Text
	switch {
	case e.Signs != nil:
		for _, sign := range e.Signs.All {
			if !sign.Optional {
				checks = append(checks, sign.Words(values))
			}
		}
	case len(e.Notices) > 0:
		checks = append(checks, Sign{Kind: Says, Text: e.Notices[0]}.Words(values))
	case len(e.Shows) > 0 && e.Wrote() && !e.Redirects:
		checks = append(checks, Sign{Kind: ShowsValue, Text: e.Shows[0]}.Words(values))
	}
	return checks
}

// MapPhrases returns a copy with each phrase changed. A row or a value that is left with nothing to look for is dropped.
func (s *Signs) MapPhrases(change func(string) string) *Signs {
	if s == nil {
		return nil
	}
	c := *s
	c.All, c.Meanwhile = nil, nil
	c.Query, c.Result = mapIndicators(s.Query, change), s.Result.mapPhrases(change)
	for _, sign := range s.All {
		sign.Text, sign.Row = change(sign.Text), change(sign.Row)
		if sign.Kind == Says || sign.Text != "#" && sign.Row != "#" {
			c.All = append(c.All, sign)
		}
	}
	for _, phrase := range s.Meanwhile {
		c.Meanwhile = append(c.Meanwhile, change(phrase))
	}
	if s.Poll != nil {
		c.Poll = new(*s.Poll)
	}
	return &c
}

// Without returns a copy that lacks the optional signs and passing words of which a test is true.
func (s *Signs) Without(drop func(phrase string) bool) *Signs {
	if s == nil {
		return nil
	}
	c := *s
	c.All = slices.DeleteFunc(slices.Clone(s.All), func(sign Sign) bool { return sign.Optional && drop(sign.Text) })
	c.Meanwhile = slices.DeleteFunc(slices.Clone(s.Meanwhile), drop)
	return &c
}

func (a *Answer) mapPhrases(change func(string) string) *Answer {
	if a == nil {
		return nil
	}
	c := *a
	c.Indicators = mapIndicators(a.Indicators, change)
	return &c
}

// mapIndicators returns a copy with each word and sentence changed.
func mapIndicators(indicators []Indicator, change func(string) string) []Indicator {
	indicators = slices.Clone(indicators)
	for i, indicator := range indicators {
		if indicator.Holds == HoldsWord || indicator.Holds == HoldsSentence {
			indicators[i].Value = change(indicator.Value)
		}
	}
	return indicators
}

// eachIndicator visits those of an effect's answers and of its query.
func (e *Effect) eachIndicator(visit func(*Indicator)) {
	var answers []*Answer
	for _, write := range e.Writes {
		answers = append(answers, write.Answer)
	}
	if e.Signs != nil {
		answers = append(answers, e.Signs.Result, &Answer{Indicators: e.Signs.Query})
	}
	for _, answer := range answers {
		if answer == nil {
			continue
		}
		for i := range answer.Indicators {
			visit(&answer.Indicators[i])
		}
	}
}
