package contract

import (
	"slices"
	"strconv"
	"strings"
	"time"

	iso4217 "golang.org/x/text/currency"

	"rote/internal/engine/observed"
	"rote/internal/model/notation"
	"rote/internal/model/skill"
)

// longestRise is how far a number may run ahead that only looks like the next of a series. Further off, it may be another account's.
const longestRise = 200

func generatedTerm(form skill.Form) skill.Term {
	return skill.Term{Origin: skill.OriginGenerated, Form: form}
}

// explainDefault explains a field of a form that no step and no record has had a say in.
func (l *learner) explainDefault(field skill.Pair, c observed.FormField) skill.Term {
	value := field.Value
	if term, found := l.scene.wholeInput(value); found && c.Hidden && skill.HasSlot(term.Value) && !isShort(value) {
		return term // an earlier page's input, handed on
	}
	if term, renewed := l.renewed(c, value); renewed {
		return term
	}
	switch {
	case isDate(value) && (c.Types || c.Hidden), c.Hidden && isTime(value, l.scene.Now):
		return generatedTerm(skill.AsDate)
	case l.scene.wasVisited(value):
		return generatedTerm(skill.AsAddress)
	case c.Hidden && (isToken(value) && !l.isLastingID(field) || holdsClock(value, l.scene.Now)):
		return generatedTerm(skill.AsToken)
	}
	term := l.scene.fixed(value)
	if term.Digest == "" && (c.Visible && c.Types && looksNumbered(value) || (c.Types || c.Hidden) && isNumberOfYear(value, l.scene.Now)) {
		term.Origin, term.Form = skill.OriginGenerated, skill.AsNext
	}
	term.Source = skill.InControl
	return term
}

// isMoney reports whether a value is a number with the code of a currency, as EUR290 is.
func isMoney(value string) bool {
	_, err := iso4217.ParseISO(notation.Unit(value))
	return err == nil
}

// looksNumbered reports whether a value is spelled like an invoice's number.
func looksNumbered(value string) bool {
	_, isSerial := rise(value, value)
	return isSerial && isID(value) && !isMoney(value) && !isInteger(value) && !isShort(digits.FindAllString(value, -1)[len(digits.FindAllString(value, -1))-1])
}

// isNumberOfYear reports whether a value is a year of these days with a count after it, as 2027-0118 is.
func isNumberOfYear(value string, now time.Time) bool {
	match := yearAndCount.FindStringSubmatch(value)
	if match == nil {
		return false
	}
	year, _ := strconv.Atoi(match[1]) // four digits always fit
	return year >= now.Year()-1 && year <= now.Year()+1
}

// noteSplitDate finds today's date in three fields that stand together, and lets those move on with the days.
func (l *learner) noteSplitDate(learned []learnedField) {
	const parts = 3
	for i := 0; i+parts <= len(learned); i++ {
		var numbers []string
		for _, field := range learned[i : i+parts] {
			if field.Origin == skill.OriginFixed && isInteger(field.Value) {
				numbers = append(numbers, field.Value)
			}
		}
		if len(numbers) < parts || !yearAmong(numbers) || !isToday(strings.Join(numbers, "/"), l.scene.Now) {
			continue
		}
		for k := i; k < i+parts; k++ {
			learned[k].Term = skill.Term{Field: learned[k].Field, Origin: skill.OriginGenerated, Form: skill.AsNumber}
		}
	}
}

func yearAmong(numbers []string) bool {
	return slices.ContainsFunc(numbers, func(number string) bool { return len(number) == len("2006") })
}

// explainUnseen explains a value that no field of a form holds under its name.
func (l *learner) explainUnseen(field skill.Pair, r observed.Request) skill.Term {
	value := field.Value
	if !isToken(value) || uuid.MatchString(value) || isPath(field.Name) {
		if term, found := l.recordOrigin(field); found {
			return term
		}
	}
	if term, renewed := l.renewedAnywhere(field); renewed {
		return term
	}
	onPage := l.wasOnPageAtFirst(field)
	switch {
	case l.namesShownThing(value):
	case isToken(value) && !l.isLastingID(field), mayBeRandom(value) && !onPage && !isPath(field.Name) && !isNumberOfYear(value, l.scene.Now):
		return generatedTerm(skill.AsToken)
	case isTime(value, l.scene.Now), isDate(value) && (onPage || isToday(value, l.scene.Now)):
		return generatedTerm(skill.AsDate)
	case holdsClock(value, l.scene.Now):
		return generatedTerm(skill.AsToken)
	case l.counts(field, r):
		return generatedTerm(skill.AsNumber)
	}
	if term, found := l.recordInText(value); found {
		return term
	}
	term := l.scene.fixed(value)
	if isAddress(value) && term.Digest == "" && l.hasVaryingID(value) {
		term.Value, term.Form = withoutIDs(value), skill.AsAddress
	}
	if term.Digest == "" && isNumberOfYear(value, l.scene.Now) {
		term.Origin, term.Form = skill.OriginGenerated, skill.AsNext
	}
	if onPage {
		term.Source = skill.InPage
	}
	return term
}

// isLastingID reports whether what looks like a token is the id of an account or the like: a UUID or an ObjectId that the page has again on a second load.
func (l *learner) isLastingID(field skill.Pair) bool {
	inPagesAddress := isPath(field.Name) && l.scene.addresses().mentions(field.Value)
	if l.again == nil {
		return inPagesAddress
	}
	return (isUniqueID(field.Value, l.scene.Now) || inPagesAddress) && bag(l.again.Values).has(field.Value)
}

// namesShownThing reports whether a UUID or an ObjectId was fetched, before any step, beside a name that the page shows, as an account's is.
func (l *learner) namesShownThing(value string) bool {
	if !isUniqueID(value, l.scene.Now) || l.lead.found() {
		return false
	}
	page := bag(l.scene.current().Page.Values)
	return slices.ContainsFunc(l.scene.Requests, func(r observed.Request) bool {
		if r.Answer == nil || r.At > l.scene.Notes[0].At {
			return false
		}
		return slices.ContainsFunc(recordsNaming(r.Answer.Fields, value), func(beside skill.Pair) bool {
			return isWord(beside.Value) && isDistinctive(beside.Value) && page.shows(beside.Value)
		})
	})
}

// renewed reports whether a form's field holds something new on a second load. A write may change a total or a state, so only
// a number that rises, or a text that looks made up, counts.
func (l *learner) renewed(c observed.FormField, value string) (skill.Term, bool) {
	if l.again == nil || c.Name == "" || value == "" {
		return skill.Term{}, false
	}
	now := slices.DeleteFunc(slices.Clone(l.again.Controls), func(other observed.FormField) bool { return other.Name != c.Name })
	if len(now) != 1 || len(now[0].Values) != 1 || holdsValue(now[0], value) || !now[0].Hidden && !now[0].Types {
		return skill.Term{}, false
	}
	const shortestMadeUp, shortestUnseen = 8, 4
	other := now[0].Values[0]
	switch by, isSerial := rise(value, other); {
	case isAmount(value), isDate(value):
		return skill.Term{}, false
	case isSerial && by > 0 && isInteger(value):
		return generatedTerm(skill.AsNumber), true
	case isSerial && by > 0, isID(value) && isID(other) && len(value) >= shortestUnseen && !bag(l.scene.current().Page.Values).shows(value):
		return generatedTerm(""), true
	}
	return generatedTerm(""), len(value) >= shortestMadeUp && len(other) == len(value) && (!isWord(value) || changesOfKind(value) > 2)
}

// renewedAnywhere is renewed for a value that the page holds under another name, or in a script.
func (l *learner) renewedAnywhere(field skill.Pair) (skill.Term, bool) {
	const shortestTelling = 6
	for _, c := range l.scene.current().Page.Controls {
		if !c.Hidden && (!c.Types || isShort(field.Value)) || !holdsValue(c, field.Value) {
			continue
		}
		if term, renewed := l.renewed(c, field.Value); renewed {
			return term, true
		}
	}
	if l.again == nil || !isID(field.Value) || len(field.Value) < shortestTelling {
		return skill.Term{}, false
	}
	return generatedTerm(""), l.wasOnPageAtFirst(field) && !bag(l.again.Values).has(field.Value)
}

// hasVaryingID reports whether a number in an address is the record's, or is new on each load.
func (l *learner) hasVaryingID(address string) bool {
	return slices.ContainsFunc(digits.FindAllString(skill.WithoutOrigin(address), -1), func(number string) bool {
		part := skill.Pair{Name: "/*", Value: number}
		_, renewed := l.renewedAnywhere(part)
		_, inRow := l.rowOrigin(part)
		return renewed || inRow || l.lead.found() || l.entries.has(number)
	})
}

// counts reports whether a field numbers the page's requests.
func (l *learner) counts(field skill.Pair, r observed.Request) bool {
	number, err := strconv.Atoi(field.Value)
	if err != nil {
		return false
	}
	isCall := slices.ContainsFunc(r.Body, func(pair skill.Pair) bool { return keyOf(pair.Name) == "jsonrpc" })
	if isCall && (field.Name == "id" || field.Name == "[].id") {
		return true
	}
	for _, earlier := range slices.Backward(l.scene.Requests) {
		at := slices.IndexFunc(earlier.Body, func(pair skill.Pair) bool { return pair.Name == field.Name })
		if earlier.At < r.At && at >= 0 {
			return earlier.Body[at].Value == strconv.Itoa(number-1)
		}
	}
	return false
}

// isOfForm reports whether a value is of the form of a generated one.
func isOfForm(term skill.Term, sent string) bool {
	const shortestToken = 6
	switch term.Form {
	case skill.AsToken:
		return len(sent) >= shortestToken && tokenText.MatchString(sent)
	case skill.AsNumber:
		return isInteger(sent)
	case skill.AsDate:
		_, isUnix := unixSeconds(sent)
		return isUnix || isDate(sent)
	case skill.AsAddress:
		return isAddress(sent)
	case skill.AsNext:
		by, isSerial := rise(term.Value, sent)
		return isSerial && by >= 0 && by <= longestRise
	}
	return true
}
