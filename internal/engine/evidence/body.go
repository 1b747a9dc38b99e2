package evidence

import (
	"hash/crc32"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"rote/internal/engine/observed"
	"rote/internal/format/payload"
	"rote/internal/model/skill"
)

const (
	// maxBodyFields bounds the distinct fields of an answer that are looked at, and maxIndicators those that are kept.
	maxBodyFields = 500
	maxIndicators = 40
	// widestReport is the most fields that an object has which reports on a write. A wider one is a record.
	widestReport = 8
	// longestStatus is the longest text that tells how a write went. A longer one is content.
	longestStatus = 200
)

// body is an answer's fields, or an address's, with what it takes to tell a report on the write from the record that it returns.
// No field is known by its name. What counts is whether a field holds the same kind of thing as in teaching.
type body struct {
	judge Judge
	// names are in their order, without their numbers and inputs.
	names  []string
	values map[string][]string
	// echoes has the values that the request sent or named, which an answer may merely repeat.
	echoes skill.Known
	// flags has the last part of the name of each flag that the request sent.
	flags       map[string]bool
	aboutRecord bool
}

func (j Judge) newBody(pairs []skill.Pair) body {
	b := body{judge: j, values: map[string][]string{}, echoes: skill.Known{}, flags: map[string]bool{}}
	learned := map[string]string{}
	for _, pair := range pairs {
		name, known := learned[pair.Name]
		if !known && len(learned) == maxBodyFields {
			continue
		}
		if !known {
			name = j.fieldName(pair.Name)
			learned[pair.Name] = name
		}
		if b.values[name] == nil {
			b.names = append(b.names, name)
		}
		b.values[name] = append(b.values[name], pair.Value)
	}
	return b
}

var slotInName = regexp.MustCompile(`\{\{slot:\d+\}\}`)

// fieldName leaves out of a name the ids, inputs and secrets that some answers use as keys.
func (j Judge) fieldName(name string) string {
	parts := strings.Split(j.Blanker.Masked(name), ".") // a secret may have points of its own
	for i, part := range parts {
		key, isList := strings.CutSuffix(part, "[]")
		if phrase := j.Blanker.Message(key, nil); phrase != key && !hasWords(slotInName.ReplaceAllString(phrase, "")) || len(key) > longestStatus {
			key = "#"
		} else if strings.Contains(phrase, "#") {
			key = skill.Loose(key)
		}
		if parts[i] = key; isList {
			parts[i] += "[]"
		}
	}
	return strings.Join(parts, ".")
}

// formOf returns the form of an answer's body, and its fields. A short text is one field.
func formOf(answer *observed.Answer) (skill.BodyForm, []skill.Pair) {
	if answer == nil || answer.Unread {
		return "", nil
	}
	text := strings.TrimSpace(answer.Text)
	switch {
	case len(answer.Fields) > 0, text == "", text == "null":
		return skill.BodyOfFields, answer.Fields
	case strings.Contains(text, "<"), len(text) > longestStatus, strings.Contains(answer.MediaType, "javascript"):
		return skill.BodyOfMarkup, nil
	}
	return skill.BodyOfFields, []skill.Pair{{Name: payload.BodyName, Value: text}}
}

// bodyOf reads the answer to one of a step's requests.
func (j Judge) bodyOf(step *observed.Step, r observed.Request) body {
	_, pairs := formOf(r.Answer)
	b := j.newBody(pairs)
	b.aboutRecord = len(pairs) > 0 && j.aboutRecord(step)
	for _, pair := range slices.Concat(r.Body, payload.Query(r.URL).Pairs) {
		b.echoes.Add(pair.Value)
		b.flags[lastPart(pair.Name)] = true
	}
	for segment := range strings.SplitSeq(withoutOrigin(observed.WithoutQuery(r.URL)), "/") {
		if strings.ContainsFunc(segment, unicode.IsDigit) {
			b.echoes.Add(segment)
		}
	}
	return b
}

// queryOf reads the query of the address that a step led to, without what the step's own page had in its query.
func (j Judge) queryOf(step *observed.Step, address string) body {
	own := payload.Query(step.From).Pairs
	pairs := slices.DeleteFunc(payload.Query(address).Pairs, func(pair skill.Pair) bool {
		return slices.ContainsFunc(own, func(had skill.Pair) bool { return had.Name == pair.Name })
	})
	b := j.newBody(pairs)
	if len(pairs) > 0 {
		b.echoes = j.Memory.shown()
	}
	return b
}

func (j Judge) learnQuery(step *observed.Step, address string) []skill.Indicator {
	query := j.queryOf(step, address)
	var indicators []skill.Indicator
	for _, name := range query.names[:min(len(query.names), maxIndicators)] {
		indicators = append(indicators, query.indicator(name))
	}
	return indicators
}

func lastPart(name string) string { return name[strings.LastIndexAny(name, ".[")+1:] }

func objectOf(name string) string { return name[:strings.LastIndex(name, ".")+1] }

func isFlag(value string) bool { return value == "true" || value == "false" }

// echoed reports whether a value only repeats an input, or something that the request sent.
func (b body) echoed(value string) bool {
	if isFlag(value) || skill.Folded(value) == "" {
		return false
	}
	return b.echoes.Has(value) || slices.ContainsFunc(b.judge.inputs(), func(in input) bool { return in.Is(value) })
}

// repeatsInput reports whether a value is words that the task gave and the request sent.
func (b body) repeatsInput(value string) bool {
	return hasWords(value) && b.echoes.Has(value) && slices.Contains(b.judge.Values.Slots, value)
}

// mayBeInput reports whether a site can have made a value from one of the inputs, however much it has tidied it.
func (b body) mayBeInput(value string) bool {
	const shared = 3
	folded := []rune(skill.Folded(value))
	return len(folded) < shared || b.echoed(value) || slices.ContainsFunc(b.judge.Values.Slots, func(slot string) bool {
		return strings.Contains(b.judge.Blanker.Folded(slot), string(folded[:shared]))
	})
}

// recordOf returns the beginning of a field's name that is a list or a record, and whether there is one. The whole body may be a record.
func (b body) recordOf(name string) (string, bool) {
	if at := strings.Index(name, "[]"); at > 0 || at == 0 && len(b.values[name]) > 1 {
		return name[:at+len("[]")], slices.ContainsFunc(b.values[name], func(value string) bool { return value != "" }) || at+len("[]") < len(name)
	}
	for end := 0; ; {
		if b.isRecord(name[:end]) {
			return name[:end], true
		}
		dot := strings.Index(name[end:], ".")
		if dot < 0 {
			return "", false
		}
		end += dot + 1
	}
}

// isRecord reports whether an object is a record whose flags and words are its own: one that is wide, or is the one that was changed.
// A record that has just been made has the same ones in every run, and an id with one more field is only a receipt.
func (b body) isRecord(object string) bool {
	fields := b.fieldsOf(object)
	echoes := slices.ContainsFunc(fields, func(name string) bool { return b.echoed(b.values[name][0]) })
	return len(fields) > widestReport || echoes && (b.aboutRecord && len(fields) > 2 || object == "[].")
}

// mayTellOutcome reports whether a record's field is a flag or a word in so small a record that it may be a report on the write.
func (b body) mayTellOutcome(name, record string) bool {
	holds := b.holding(name, b.values[name][0])
	isSmall := objectOf(name) == record && len(b.fieldsOf(record)) <= widestReport
	return isSmall && !strings.Contains(name, "[]") && (holds == skill.HoldsFlag || holds == skill.HoldsWord)
}

func (b body) fieldsOf(object string) []string {
	return slices.DeleteFunc(slices.Clone(b.names), func(name string) bool { return objectOf(name) != object })
}

func checksum(value string) uint16 { return uint16(crc32.ChecksumIEEE([]byte(value)) % math.MaxUint16) }

// indicators learns the body.
func (b body) indicators() []skill.Indicator {
	var indicators []skill.Indicator
	add := func(indicator skill.Indicator) {
		if !slices.Contains(indicators, indicator) {
			indicators = append(indicators, indicator)
		}
	}
	for i, name := range b.names {
		record, inRecord := b.recordOf(name)
		if inRecord && b.mayTellOutcome(name, record) {
			add(skill.Indicator{Field: name, Holds: skill.HoldsUsual, Usual: checksum(b.values[name][0])})
		}
		switch {
		case !inRecord:
			add(b.indicator(name))
		case record != "":
			add(skill.Indicator{Field: record, Holds: skill.HoldsRecord})
		case objectOf(name) == "" && b.repeatsInput(b.values[name][0]):
			add(skill.Indicator{Field: name, Holds: skill.HoldsInput})
		case objectOf(name) == "" && b.values[name][0] != "" && (i == 0 || b.echoed(b.values[name][0])):
			add(skill.Indicator{Field: name, Holds: skill.HoldsSomething})
		case len(b.names) <= widestReport:
			add(skill.Indicator{Field: name, Holds: skill.HoldsAnything})
		default:
			add(skill.Indicator{Holds: skill.HoldsRecord})
		}
	}
	if len(indicators) > maxIndicators {
		return append(indicators[:maxIndicators], skill.Indicator{Holds: skill.HoldsRecord})
	}
	return indicators
}

var (
	// statusWord is one word in one letter case, or a few that are run together with capitals. A token of letters mixes its cases more.
	statusWord = regexp.MustCompile(`^(?:\p{Lu}?[\p{Ll}_-]{1,24}|\p{Lu}?\p{Ll}{2,16}(?:\p{Lu}\p{Ll}{2,16}){1,3}|[\p{Lu}_.-]{2,32}|[\p{Lo}\pM]{1,4})$`)
	// zeroCode is a result code of zeros, such as 0, 0000 or S000, which no id is.
	zeroCode    = regexp.MustCompile(`^(?:0+|[A-Z]{1,3}-?00+)$`)
	machineWord = regexp.MustCompile(`^(?:[a-z_-]+|[A-Z_-]+)$`)
)

func (b body) indicator(name string) skill.Indicator {
	value := b.values[name][0]
	holds, kept := b.holding(name, value), ""
	switch holds {
	case skill.HoldsFlag:
		kept = value
	case skill.HoldsWord, skill.HoldsSentence:
		phrase, learnable := b.judge.phrase(value, nil)
		if kept = phrase; !learnable {
			holds, kept = skill.HoldsSomething, ""
		}
	default:
	}
	return skill.Indicator{Field: name, Holds: holds, Value: kept}
}

func (b body) holding(name, value string) skill.Holding {
	number, err := strconv.Atoi(value)
	switch {
	case value == "":
		return skill.HoldsNothing
	case isFlag(value) && b.flags[lastPart(name)]:
		return skill.HoldsAnything
	case isFlag(value):
		return skill.HoldsFlag
	case b.repeatsInput(value):
		return skill.HoldsInput
	case b.echoed(value) && value != "0" && value != "1":
		return skill.HoldsSomething
	case err == nil && strings.Count(name, ".") > 1 && len(b.names) > widestReport:
		return skill.HoldsAnything // a count deep in a long answer is one of the page's totals
	case zeroCode.MatchString(value):
		return skill.HoldsZero
	case err == nil && number == statusOK:
		return skill.HoldsSuccessCode
	case err == nil && number > 0:
		return skill.HoldsPositive
	case statusWord.MatchString(value):
		return skill.HoldsWord
	case isSentence(value):
		return skill.HoldsSentence
	}
	return skill.HoldsSomething
}

// isSentence reports whether a value is words for a person to read.
func isSentence(value string) bool {
	unspaced := strings.ContainsFunc(value, func(r rune) bool { return unicode.Is(unicode.Lo, r) })
	return utf8.RuneCountInString(value) <= longestStatus && (strings.Contains(value, " ") || unspaced) && hasWords(value) && !strings.Contains(value, "<")
}
