package origin

import (
	"regexp"
	"slices"
	"strings"

	"rote/internal/model/say"
	"rote/internal/model/skill"
)

// Choice is what an element that the agent clicks was picked from.
type Choice struct {
	// Rivals has the names of the elements of its kind around it.
	Rivals []string
	// Record has the other texts of its row or card, unless a known value picks that.
	Record []string
	// InMenu is set if it is a part of the site's navigation, and HasTwins if others around it have its name.
	InMenu, HasTwins bool
}

// commands are the names of controls that work any form or list. A page that mentions one only explains itself.
var commands = strings.Split("add,apply,back,cancel,clear,close,confirm,continue,create,delete,discard,done,edit,filter,finish,go,help,log in,"+
	"login,new,next,ok,open,previous,remove,reset,save,search,send,show,sign in,start,submit,update,upload,view", ",")

func isCommand(name string) bool {
	return slices.ContainsFunc(commands, func(command string) bool {
		rest, found := strings.CutPrefix(strings.ToLower(name), command)
		return found && (rest == "" || rest[0] == ' ' && !standsOut(name[min(len(command), len(name)):]))
	})
}

const (
	orderVerbs  = `click|press|tap|push|hit|select|choose|pick|tick|check|open|follow|find|go|switch`
	orderFiller = `on|to|the|a|button|link|tab|option|box|checkbox|item|word|text|named|called|labell?ed|marked|with|that|says|please|now`
)

var (
	// ordersNext matches what stands before a name that a sentence says to use.
	ordersNext = regexp.MustCompile(`(?i)(?:^|\PL)(?:` + orderVerbs + `)(?:\s+(?:` + orderFiller + `))*[\s:"“'‘«#]+$`)
	orderVerb  = regexp.MustCompile(`(?i)^(?:` + orderVerbs + `|enter|type|copy|drag|move)$`)
	orderWord  = regexp.MustCompile(`(?i)^(?:` + orderVerbs + `|` + orderFiller + `)$`)
)

// onlyOrders reports whether a text says nothing but to use a name.
func onlyOrders(before, after string) bool {
	return ordersNext.MatchString(before) && areOrderWords(before+" "+after)
}

func areOrderWords(text string) bool {
	return !slices.ContainsFunc(wordsOf(text), func(w word) bool { return !orderWord.MatchString(w.text) })
}

// clauseBreak is where a sentence goes on to another thing to do.
var clauseBreak = regexp.MustCompile(`(?i)[,.;!]|\b(?:and|then|or)\b`)

// endsOrder reports whether a name is what a text of one order comes to, as in Click the dialog's button "Cancel".
func endsOrder(before, after string) bool {
	return onlyOrders(before, after) || isOrder(before) && !clauseBreak.MatchString(before) && areOrderWords(after) && isQuoted(before)
}

func isQuoted(before string) bool { return strings.TrimRight(before, `"“'‘«`) != before }

// Excerpt returns the part of a read that finds a value in a text, or "".
// An order with no other data is kept whole, so that one which names two things another day is not taken for its first.
func Excerpt(text, value string) string {
	before, after, found := around(text, value)
	isOther := func(w word) bool { return !orderWord.MatchString(w.text) && !w.joins() && !isCommand(w.text) }
	if found && onlyOrders(before, "") && !slices.ContainsFunc(wordsOf(after), isOther) {
		return skill.ExcerptBetween(before, after)
	}
	return skill.ExcerptFor(text, value)
}

// around cuts a text at the first place where it has a value as a whole.
func around(text, value string) (before, after string, found bool) {
	at := skill.IndexWhole(text, value)
	if at < 0 {
		return "", "", false
	}
	return text[:at], text[at+len(value):], true
}

// cue is how surely a source is what made the agent pick an element.
type cue int

const (
	noCue cue = iota
	mayCue
	isCue
)

// picked traces the element of a click: by its name, by a name inside that, or by a text of its row.
func (t *tracer) picked(name string) ([]Copy, say.Own) {
	isOwnName := !Explains(t.task, Text{Template: t.text.Template, Use: Pointed})
	var doubt say.Own
	if isOwnName {
		copies, unsure := t.cued(name, t.cueToName)
		if len(copies) > 0 {
			return copies, ""
		}
		if doubt = unsure; doubt == "" && t.isOrderedInOtherCase(name) {
			doubt = reworded
		}
	}
	for _, key := range t.keys(name) {
		copies, unsure := t.cued(key, t.cueToKey)
		if len(copies) > 0 && doubt == "" {
			return copies, ""
		}
		if doubt == "" {
			doubt = unsure
		}
	}
	if doubt == "" && t.isJudged(name, isOwnName) {
		doubt = judged
	}
	return nil, doubt
}

// ranking matches the words by which a task or an order picks one of many without naming it.
var ranking = regexp.MustCompile(`(?i)\b(?:first|second|third|last|most|least|best|worst|random|` +
	`(?:new|old|lat|earli|cheap|larg|small|bigg|high|low|long|short|near|clos|fast|slow|great|few)est)\b(?:[ -]names?\b)?`)

func ranks(text string) bool {
	return slices.ContainsFunc(ranking.FindAllString(text, -1), func(found string) bool { return len(wordsOf(found)) == 1 })
}

// isJudged reports whether the agent has picked one of several records by something that no text spells out.
func (t *tracer) isJudged(name string, isOwnName bool) bool {
	choice := t.text.Choice
	namesRow := slices.ContainsFunc(choice.Record, func(text string) bool {
		return says(t.task, text) || !hasDigit(text) && speaksOf(text, t.task)
	})
	switch {
	case choice.InMenu, namesRow:
		return false
	case choice.HasTwins && len(choice.Record) > 0:
		return true
	}
	return isOwnName && !isCommand(name) && choice.hasRivals() && t.isAskedToRank()
}

// isDirected reports whether an order on the page, and not the task, names the label of a copy's source or one field among others for it.
func (t *tracer) isDirected(c Copy) bool {
	var names []string
	if source := t.source(c); source.Text == c.Value {
		names = append(names, source.Label)
	}
	if len(t.text.Choice.Rivals) > 0 {
		names = append(names, t.text.Field)
	}
	return slices.ContainsFunc(names, func(name string) bool {
		return skill.Telling(name) && !speaksOf(name, t.task) && slices.ContainsFunc(slices.Concat(t.pages...), func(s Source) bool {
			before, _, found := around(s.Text, name)
			return found && !s.Listed && isOrder(before)
		})
	})
}

// isAskedToRank reports whether the task, or an order on the present page, asks for such as "the newest".
func (t *tracer) isAskedToRank() bool {
	const readsAndPresent = 2
	sources := slices.Concat(t.pages[:min(len(t.pages), readsAndPresent)]...)
	return ranks(t.task) || slices.ContainsFunc(sources, func(s Source) bool { return !s.Listed && isOrder(s.Text) && ranks(s.Text) })
}

// hasRivals reports whether there was more to pick from than a form's own buttons.
func (c Choice) hasRivals() bool {
	return slices.ContainsFunc(c.Rivals, func(name string) bool { return !isCommand(name) })
}

// cued returns the one source that has surely led to a value, from the first page with any.
func (t *tracer) cued(value string, judge func(Copy) cue) (copies []Copy, doubt say.Own) {
	for page, sources := range t.pages {
		for i, source := range sources {
			if !skill.ContainsWhole(source.Text, value) {
				continue
			}
			switch one := (Copy{Value: value, Page: page, Source: i}); judge(one) {
			case isCue:
				copies = append(copies, one)
			case mayCue:
				doubt = byChance
			case noCue:
			}
		}
		if exact := t.readExactly(copies); len(exact) > 0 {
			copies = exact
		}
		switch {
		case len(copies) > 1:
			return nil, ambiguous
		case len(copies) == 1:
			return copies, ""
		}
	}
	return nil, doubt
}

// cueToName judges a source that has an element's whole name.
func (t *tracer) cueToName(c Copy) cue {
	source, choice := t.source(c), t.text.Choice
	before, after, _ := around(source.Text, c.Value)
	isWhole := source.Text == c.Value
	hasRivals := choice.hasRivals()
	switch {
	case source.Read && isWhole, len(choice.Rivals) > 0 && endsOrder(before, after):
		return isCue
	case isCommand(c.Value) && len(choice.Rivals) > 0 && after == "" && !source.Heading && !source.Listed && !choice.InMenu && t.isMeant(c):
		return isCue
	case isCommand(c.Value):
		return noCue
	case hasRivals && ordersNext.MatchString(before):
		return isCue
	case !skill.Telling(c.Value) && !isWhole:
		return noCue
	case t.isMeant(c) && (!isWhole || !source.Heading && !choice.InMenu):
		return isCue
	case !hasRivals, choice.InMenu, source.Listed, source.Heading && before == "" && !t.mayBeAsked(c):
		return noCue
	}
	return mayCue
}

// cueToKey judges a source that has a part of an element's name, or a text of its row. Pages share many of those by chance.
func (t *tracer) cueToKey(c Copy) cue {
	source := t.source(c)
	before, after, _ := around(source.Text, c.Value)
	isRest := len(wordsOf(after)) == 0
	switch {
	case source.Read && source.Text == c.Value && skill.Telling(c.Value):
		return isCue
	case source.Listed && source.Text == c.Value && !speaksOf(source.Label, t.task), source.Heading && source.Text == c.Value:
		return noCue
	case isRest && (ordersNext.MatchString(before) || skill.Telling(c.Value) && t.isMeant(c)):
		return isCue
	case source.Listed, t.text.Choice.InMenu, !skill.Telling(c.Value):
		return noCue
	case t.mayBeAsked(c), ordersNext.MatchString(before), isOrder(before):
		return mayCue
	}
	return noCue
}

// isOrder reports whether a text begins as an order does.
func isOrder(text string) bool {
	words := wordsOf(text)
	if len(words) > 1 && strings.EqualFold(words[0].text, "please") {
		words = words[1:]
	}
	return len(words) > 0 && orderVerb.MatchString(words[0].text)
}

// mayBeAsked reports whether the task speaks of the rest of the sentence that has a value. A title such as "Archive project" is no sentence.
func (t *tracer) mayBeAsked(c Copy) bool {
	before, after, _ := around(t.source(c).Text, c.Value)
	rest := before + " " + after
	return len(wordsOf(rest)) > 1 && speaksOf(rest, t.task)
}

// isOrderedInOtherCase reports whether a page says to use a name, but spells it so that a read would not find its element.
func (t *tracer) isOrderedInOtherCase(name string) bool {
	return len(t.text.Choice.Rivals) > 0 && slices.ContainsFunc(slices.Concat(t.pages...), func(s Source) bool {
		before, after, found := around(strings.ToLower(s.Text), strings.ToLower(name))
		if !found || isCommand(name) || !t.text.Choice.hasRivals() {
			return found && endsOrder(before, after)
		}
		isLabelled := strings.HasSuffix(before, ": ") && speaksOf(before, t.task)
		return isLabelled || ordersNext.MatchString(before) && !strings.HasSuffix(before, " to ")
	})
}

// keys returns what else may have picked an element, the longest first: its row's texts, and the names and numbers in those and in its own name.
func (t *tracer) keys(name string) []string {
	const mostKeys = 100
	keys := slices.Clone(t.text.Choice.Record)
	texts := keys
	if len(t.text.Choice.Rivals) > 0 && !isCommand(name) {
		texts = append([]string{name}, texts...)
	}
	for _, text := range texts {
		keys = append(keys, namesWithin(text)...)
	}
	keys = slices.DeleteFunc(keys, func(key string) bool {
		return key == name || isCommand(key) || Explains(t.task, Text{Template: skill.Inert(key), Use: Pointed})
	})
	keys = keys[:min(len(keys), mostKeys)]
	slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(keys)
}

// namesWithin returns each run of up to three words that stand out in a text.
func namesWithin(text string) (names []string) {
	const mostWords = 3
	words := wordsOf(text)
	for first := range words {
		for last := first; last < min(len(words), first+mostWords) && standsOut(words[last].text); last++ {
			names = append(names, text[words[first].from:words[last].to])
		}
	}
	return names
}
