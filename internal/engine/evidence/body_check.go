package evidence

import (
	"slices"
	"strconv"
	"strings"

	"rote/internal/model/skill"
	"rote/internal/platform/clip"
)

// verdict is how an answer's body compares with the taught one. Of several fields, the greatest value holds for all.
type verdict int

const (
	alike verdict = iota
	// unusual is a difference that may be harmless, so that the page decides.
	unusual
	// differs is another outcome, or the same one reworded.
	differs
	refuses
)

// comparison is a verdict, with the fields that led to it as "name: value".
type comparison struct {
	verdict verdict
	fields  []string
}

func (c *comparison) add(v verdict, name, value string) {
	c.verdict = max(c.verdict, v)
	if v > alike && value != "" {
		c.fields = append(c.fields, strings.TrimSuffix(name, "[]")+": "+value)
	}
}

func (c comparison) words() string { return clip.Runes(strings.Join(c.fields, ", "), longestQuotation) }

// against compares a body with what teaching learned of one.
func (b body) against(taught []skill.Indicator) comparison {
	var result comparison
	// An answer that still says yes, by a flag or a word, may have gained or lost other fields.
	affirms := slices.ContainsFunc(taught, func(indicator skill.Indicator) bool {
		isYes := indicator.Holds == skill.HoldsWord || indicator.Holds == skill.HoldsSuccessCode || indicator.Value == "true"
		return isYes && b.has(indicator) && b.compare(indicator, b.values[indicator.Field][0]) == alike
	})
	lacks := false
	for _, indicator := range taught {
		if !b.has(indicator) {
			lacks = lacks || isNeeded(indicator)
			continue
		}
		for _, value := range b.values[indicator.Field] {
			v := b.compare(indicator, value)
			if v == differs && indicator.Holds == skill.HoldsSentence && (affirms || b.aboutRecord && len(b.names) > 1) {
				v = unusual
			}
			result.add(v, indicator.Field, value)
		}
	}
	gains := b.addGains(&result, taught, affirms)
	switch {
	case lacks && affirms:
		result.add(unusual, "", "")
	case lacks && gains:
		result.add(refuses, "", "")
	case lacks:
		result.add(differs, "", "")
	}
	return result
}

// isNeeded reports whether an answer that lacks a field lacks something. A list may be empty with other records.
func isNeeded(indicator skill.Indicator) bool {
	switch indicator.Holds {
	case skill.HoldsNothing, skill.HoldsAnything, skill.HoldsZero, skill.HoldsUsual:
		return false
	case skill.HoldsRecord:
		return !strings.HasSuffix(indicator.Field, "[]")
	default:
		return indicator.Value != "false"
	}
}

// has reports whether the body has something in a taught field.
func (b body) has(indicator skill.Indicator) bool {
	return slices.ContainsFunc(b.names, func(name string) bool {
		isIt := name == indicator.Field || indicator.Holds == skill.HoldsRecord && strings.HasPrefix(name, indicator.Field)
		return isIt && b.values[name][0] != ""
	})
}

func (b body) compare(indicator skill.Indicator, value string) verdict {
	number, err := strconv.Atoi(value)
	holds := true
	switch indicator.Holds {
	case skill.HoldsFlag:
		holds = value == indicator.Value
	case skill.HoldsZero:
		holds = zeroCode.MatchString(value)
	case skill.HoldsUsual:
		return unusualUnless(checksum(value) == indicator.Usual)
	case skill.HoldsInput:
		return b.compareInput(value)
	case skill.HoldsPositive:
		holds = value != "false" && (err != nil || number > 0 || b.echoed(value))
	case skill.HoldsSuccessCode:
		holds = err == nil && number/100 == 2
	case skill.HoldsSomething:
		holds = value != "false"
	case skill.HoldsWord, skill.HoldsSentence:
		return b.compareWords(indicator, value)
	default:
	}
	if holds {
		return alike
	}
	return refuses
}

func unusualUnless(same bool) verdict {
	if same {
		return alike
	}
	return unusual
}

// compareInput takes wholly other words in the place of an input for what somebody else has saved.
// The input may also have moved to another field, or the site may have given it a name that is made for machines.
func (b body) compareInput(value string) verdict {
	standsElsewhere := slices.ContainsFunc(b.names, func(name string) bool { return b.repeatsInput(b.values[name][0]) })
	switch {
	case value == "false":
		return refuses
	case b.mayBeInput(value):
		return alike
	case standsElsewhere, !strings.Contains(value, " ") && value == strings.ToLower(value):
		return unusual
	}
	return differs
}

// compareWords takes another status word for a refusal. Other words for a person to read may be the same ones reworded.
func (b body) compareWords(indicator skill.Indicator, value string) verdict {
	switch {
	case b.judge.pattern(indicator.Value, b.echoes).Is(value), indicator.Holds == skill.HoldsWord && b.echoed(value):
		return alike
	case machineWord.MatchString(indicator.Value):
		return refuses
	}
	return differs
}

// addGains weighs the fields that hold something now, and held nothing in teaching. It reports whether there are any.
func (b body) addGains(result *comparison, taught []skill.Indicator, affirms bool) (gains bool) {
	saidNothing := !slices.ContainsFunc(taught, isNeeded)
	for _, name := range b.names {
		value := b.values[name][0]
		if value == "" || slices.ContainsFunc(taught, func(indicator skill.Indicator) bool { return covers(indicator, name) }) {
			continue
		}
		gains = true
		isWords := !b.echoed(value) && (isSentence(value) || statusWord.MatchString(value) && !isFlag(value))
		switch {
		case isWords && strings.Contains(name, "[]") && (isSentence(value) || !affirms) && !b.listsInput(name): // a list of errors
			result.add(refuses, name, value)
		case !affirms && (value == "false" || isSentence(value) && isWords || saidNothing && (isWords || value == "true" && len(b.names) > 1)):
			result.add(refuses, name, value)
		case isWords || isFlag(value):
			result.add(unusual, name, value)
		}
	}
	return gains
}

// listsInput reports whether a field is in a list that has an input as one of its values, and so is a list of records.
func (b body) listsInput(field string) bool {
	list, _, _ := strings.Cut(field, "[]")
	return slices.ContainsFunc(b.names, func(name string) bool {
		return strings.HasPrefix(name, list+"[]") && len(b.values[name]) > 1 && slices.ContainsFunc(b.values[name], b.echoed)
	})
}

func covers(indicator skill.Indicator, name string) bool {
	switch indicator.Holds {
	case skill.HoldsNothing:
		return false
	case skill.HoldsRecord:
		return strings.HasPrefix(name, indicator.Field)
	case skill.HoldsAnything:
		return strings.HasPrefix(name, strings.TrimSuffix(indicator.Field, "[]"))
	default:
		return name == indicator.Field
	}
}

// refusesByProtocol reports whether an answer is a refusal by a convention of programs, which holds on a site in any language:
// the errors of GraphQL and JSON-RPC, or a false ok or success. Teaching has nothing to compare an answer with, and only that to go by.
func refusesByProtocol(request skill.Request, fields []skill.Pair) (words string, refused bool) {
	speaks := func(name string) bool {
		return slices.ContainsFunc(request.Body, func(pair skill.Pair) bool { return pair.Name == name })
	}
	var found comparison
	for _, pair := range fields {
		switch {
		case pair.Name == "errors[].message" && (speaks("query") || speaks("operationName")),
			pair.Name == "error.message" && speaks("jsonrpc"),
			(pair.Name == "ok" || pair.Name == "success") && pair.Value == "false":
			found.add(refuses, pair.Name, pair.Value)
		case isSentence(pair.Value):
			found.add(unusual, pair.Name, pair.Value)
		}
	}
	return found.words(), found.verdict == refuses
}
