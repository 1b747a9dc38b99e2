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
	for _, relates := range []relation{asItself, asEscaped, asNumber, asDate, asTidied, asMarkup, asFile} {
		for _, template := range templates {
			if term, found := relates(s, template, value); found {
				return term, true
			}
		}
	}
	return skill.Term{}, false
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
	for slot, input := range s.traced().Slots {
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
