package contract

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// longestLiteral is the most of a field's own text that a contract keeps.
const longestLiteral = 200

func inputTerm(template string, form skill.Form) skill.Term {
	return skill.Term{Origin: skill.OriginInput, Value: template, Form: form}
}

// wholeInput finds the input that a value is, in some spelling. The plainest relation wins, whichever input has it.
func (s Scene) wholeInput(value string) (skill.Term, bool) {
	templates := slices.DeleteFunc(s.inputs(), func(template string) bool { return !s.Blanker.MayStore(template) })
	for _, relation := range []func(template, value string) (skill.Term, bool){s.asItself, s.asEscaped, s.asNumber, s.asDate, s.asTidied, s.asMarkup, s.asFile} {
		for _, template := range templates {
			if term, found := relation(template, value); found {
				return term, true
			}
		}
	}
	return skill.Term{}, false
}

func (s Scene) asItself(template, value string) (skill.Term, bool) {
	if slices.ContainsFunc(skill.References(template), func(r skill.Reference) bool { return r.OneTime }) {
		return inputTerm(template, skill.AsToken), isInteger(value) && len(value) == len(s.Values.Fill(template))
	}
	return inputTerm(template, ""), sameText(s.Values.Fill(template), value)
}

// asEscaped finds an input that a script has escaped for an address once more than its request needs.
func (s Scene) asEscaped(template, value string) (skill.Term, bool) {
	return inputTerm(template, ""), isEscaped(s.Values.Fill(template), value)
}

func (s Scene) asNumber(template, value string) (skill.Term, bool) {
	term, text := inputTerm(template, skill.AsNumber), s.Values.Fill(template)
	for _, term.Factor = range []string{"", cents, "-1", "-" + cents, "1/" + cents} {
		if sameNumber(text, value, term.Factor) {
			return term, true
		}
	}
	return term, false
}

func (s Scene) asDate(template, value string) (skill.Term, bool) {
	term, text := inputTerm(template, skill.AsDate), s.Values.Fill(template)
	for _, given := range notation.Dates(text) {
		for _, sent := range append(notation.Dates(value), notation.Date{Order: unixOrder}) {
			if term.Order = string(given.Order) + " " + string(sent.Order); sameDate(text, value, term.Order) {
				return term, true
			}
		}
	}
	return term, false
}

// asTidied also takes a few more characters before the value, such as a phone number's country.
func (s Scene) asTidied(template, value string) (skill.Term, bool) {
	const shortestMasked, longestPrefix = 6, 3
	text := s.Values.Fill(template)
	prefix, found := strings.CutSuffix(squashed(value), squashed(text))
	switch {
	case !found || squashed(text) == "" || isAmount(text) || isAmount(value):
		return skill.Term{}, false
	case prefix != "" && (len(prefix) > longestPrefix || len(squashed(text)) < shortestMasked || contains(value, text)):
		return skill.Term{}, false
	}
	return inputTerm(prefix+template, skill.AsTidied), true
}

func (s Scene) asMarkup(template, value string) (skill.Term, bool) {
	return inputTerm(template, skill.AsMarkup), anyTag.MatchString(value) && squeezed(textOf(value)) == squeezed(s.Values.Fill(template))
}

func (s Scene) asFile(template, value string) (skill.Term, bool) {
	return inputTerm(template, skill.AsFile), s.uploads(template) && isOfFile(value, s.Files[s.Values.Fill(template)])
}

// partOfText finds the inputs that stand in a longer value.
func (s Scene) partOfText(value string) (skill.Term, bool) {
	plain := value
	if isAddress(value) {
		plain = unescaped(value)
	}
	template := s.Blanker.Among(plain, func(input string) bool { return !isShort(input) || isAddress(value) })
	slots := skill.Step{Value: template}.Slots()
	switch {
	case len(slots) == 0 && len(skill.References(template)) == 0:
		return s.partOfSlug(value)
	case isAddress(value) && s.Blanker.MayStore(template):
		return inputTerm(template, skill.AsAddress), true
	case len(template) <= longestLiteral && s.Blanker.MayStore(template) && !s.hasGeneratedPart(template):
		return inputTerm(template, ""), true
	case len(slots) > 0:
		return inputTerm(skill.SlotTemplate(slots[0]), skill.AsPart), true
	}
	return inputTerm(skill.References(template)[0].String(), skill.AsPart), true
}

// partOfSlug finds an input that was tidied and put into a longer name, such as that of a file.
func (s Scene) partOfSlug(value string) (skill.Term, bool) {
	const shortest = 5
	for slot, input := range s.Values.Slots {
		before, after, found := strings.Cut("-"+notation.Slug(value)+"-", "-"+notation.Slug(input)+"-")
		template := before + " " + skill.SlotTemplate(slot) + " " + after
		if found && len(notation.Slug(input)) >= shortest && len(template) <= longestLiteral && !digits.MatchString(before+after) && s.Blanker.MayStore(value) {
			return inputTerm(template, skill.AsTidied), true
		}
	}
	return skill.Term{}, false
}

func (s Scene) hasGeneratedPart(text string) bool {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \n\"'&=,{}<>_", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return isToken(part) || isTime(part, s.Now) || isToday(part, s.Now) })
}

// dayOfDate finds the input that a step pointed at in a calendar. The month and the year are then as fixed as any other text.
func (s Scene) dayOfDate(value string) (skill.Term, bool) {
	if at, isUnix := unixSeconds(value); isUnix {
		return s.dayOfMoment(at)
	}
	dates := notation.Dates(value)
	if !isDate(value) {
		return skill.Term{}, false
	}
	for slot, input := range s.Values.Slots {
		template := skill.SlotTemplate(slot)
		pointedAt := s.pointedAt(template)
		for _, date := range dates {
			if at := placeOfDay(value, date, input); pointedAt && at != nil {
				return inputTerm(value[:at[0]]+template+value[at[1]:], skill.AsDay), true
			}
		}
	}
	return skill.Term{}, false
}

// dayOfMoment is dayOfDate for a date that is sent as a number of seconds. A clock's reading is seldom on the quarter of an hour.
func (s Scene) dayOfMoment(at time.Time) (skill.Term, bool) {
	const quarter, halfDay = 15 * time.Minute, 12 * time.Hour
	if !at.Truncate(quarter).Equal(at) {
		return skill.Term{}, false
	}
	day := at.UTC().Add(halfDay - time.Second) // midnight in any zone falls on its own day
	for slot, input := range s.Values.Slots {
		if template := skill.SlotTemplate(slot); s.pointedAt(template) && withoutLeadingZeros(input) == strconv.Itoa(day.Day()) {
			term := inputTerm(day.Format("2006-01-")+template, skill.AsDate)
			term.Order = string(notation.YMD) + " " + unixOrder
			return term, true
		}
	}
	return skill.Term{}, false
}

func (s Scene) pointedAt(template string) bool {
	return slices.ContainsFunc(s.Notes, func(n Note) bool { return slices.Contains(Pointing(n.Step), template) })
}

// placeOfDay returns where a date spells its day, if that is the given one.
func placeOfDay(spelled string, date notation.Date, day string) []int {
	numbers := digits.FindAllStringIndex(spelled, 3)
	place := map[notation.Order]int{notation.DMY: 0, notation.MDY: 1, notation.YMD: 2}[date.Order]
	if monthIsWord := strings.ContainsAny(spelled[:min(len(spelled), 3)], "JFMASOND"); monthIsWord {
		place = 0
	}
	if place >= len(numbers) || withoutLeadingZeros(spelled[numbers[place][0]:numbers[place][1]]) != withoutLeadingZeros(day) {
		return nil
	}
	return numbers[place]
}

// multipleOfInput finds a total that is an input times a price which the page shows, so that another price is noticed.
func (s Scene) multipleOfInput(value string) (skill.Term, bool) {
	total, isNumber := notation.Number(value)
	if !isNumber || total.Sign() == 0 {
		return skill.Term{}, false
	}
	for _, template := range s.inputs() {
		count, isNumber := notation.Number(s.Values.Fill(template))
		if !isNumber || !skill.HasSlot(template) || count.Cmp(big.NewRat(1, 1)) <= 0 {
			continue
		}
		price := new(big.Rat).Quo(total, count)
		isPrice := times(price, cents).IsInt() && (bag(s.current().Page.Values).shows(price.FloatString(2)) || showsCents(s.current(), price))
		if isPrice {
			term := inputTerm(template, skill.AsNumber)
			term.Factor = price.RatString()
			return term, true
		}
	}
	return skill.Term{}, false
}

func showsCents(note Note, price *big.Rat) bool {
	return price.IsInt() && !isShort(price.RatString()) && bag(note.Page.Values).shows(price.RatString())
}
