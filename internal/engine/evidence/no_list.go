package evidence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/skill"
)

// mostEmptyTexts is how many texts a page may add to say that it found nothing: a heading, a sentence or two, and a button.
const mostEmptyTexts = 4

var wholeNumber = regexp.MustCompile(`\d+(?:[.,:]\d+)*`)

// Search is a page after a search, or after a list's page was turned.
type Search struct {
	// Before has the texts from before it, if the page was looked at then.
	Before []observed.Text
	After  observed.Snapshot
	// Activity is what the page has done since.
	Activity observed.Activity
}

// CountBeside counts the texts of a page other than those of the list that was read.
func (j Judge) CountBeside(search Search, reading observed.Reading) skill.TextCounts {
	own := strings.Join(slices.Concat(reading.Columns, reading.Items, slices.Concat(reading.Rows...)), "\n")
	rows := strconv.Itoa(len(reading.Rows) + len(reading.Items))
	before := map[string]bool{}
	for _, text := range search.Before {
		before[text.Text] = true
	}
	var counts skill.TextCounts
	for _, text := range search.After.Texts {
		if reading.HasRows() && strings.Contains(own, text.Text) {
			continue
		}
		counts.All++
		if text.Kind == observed.RowText || slices.Contains(j.Values.Slots, text.Text) {
			counts.Records++
		}
		if before[text.Text] {
			counts.Kept++
			continue
		}
		numbers := j.numbersIn(text.Text)
		if slices.ContainsFunc(numbers, func(n string) bool { return n != "0" }) && !slices.Contains(numbers, rows) {
			counts.Figures++
		}
		if text.IsNotice() && text.Kind != observed.NoticeText && !j.countsZero(text.Text) {
			counts.Alerts++
		}
	}
	return counts
}

// numbersIn returns the whole numbers in a text, other than those in the task's values.
func (j Judge) numbersIn(text string) []string {
	for _, value := range j.Values.Slots {
		if value != "" {
			text = strings.ReplaceAll(text, value, " ")
		}
	}
	return slices.DeleteFunc(wholeNumber.FindAllString(text, -1), func(n string) bool { return strings.ContainsAny(n, ".,:") })
}

func (j Judge) countsZero(text string) bool { return slices.Contains(j.numbersIn(text), "0") }

// FoundNothing reports whether a page without the taught list has answered that there are no rows. Without knowing its words, that
// is a page that got its answer, is otherwise the taught one, and has nothing that could be the rows in another form, or an error.
func (j Judge) FoundNothing(taught skill.TextCounts, search Search, seen *Observation) bool {
	var fresh []string
	for _, text := range search.After.Texts {
		if !slices.Contains(search.Before, text) {
			fresh = append(fresh, text.Text)
		}
	}
	atWork := !search.After.Ready || search.After.Busy || seen.Loading || slices.ContainsFunc(fresh, observed.TrailsOff)
	if atWork || !wasAnswered(search, seen.URL) {
		return false
	}
	now := j.CountBeside(search, observed.Reading{})
	spare := mostEmptyTexts + taught.All/10
	if len(fresh) == 0 {
		spare = 0
	}
	samePage := now.All <= taught.All+spare && (len(search.Before) == 0 || 2*now.Kept >= taught.Kept)
	nothingElse := now.Records <= taught.Records && now.Figures <= taught.Figures && now.Alerts <= taught.Alerts
	if !slices.ContainsFunc(fresh, j.countsZero) && search.Activity.Navigated {
		fresh = append(fresh, j.zeroCounts(search.After.Texts)...) // the page that the search began on may have said so too
	}
	return samePage && nothingElse && j.emptinessStands(seen, fresh)
}

func (j Judge) zeroCounts(texts []observed.Text) (counts []string) {
	for _, text := range texts {
		if text.Kind != observed.ControlText && j.countsZero(text.Text) {
			counts = append(counts, text.Text)
		}
	}
	return counts
}

// wasAnswered reports whether the site has answered all that it was asked, or the page has changed without asking it.
func wasAnswered(search Search, address string) bool {
	asked := slices.DeleteFunc(slices.Clone(search.Activity.Requests), func(r observed.Request) bool {
		return r.Kind != observed.Data && !r.LoadsPage() || r.Polling || r.Abandoned() || !traffic.SameSite(r.URL, address)
	})
	if slices.ContainsFunc(asked, func(r observed.Request) bool { return r.Status/100 != 2 || r.Error != "" }) {
		return false
	}
	if len(asked) > 0 && !slices.ContainsFunc(asked, mayListNothing) {
		return false
	}
	return len(asked) > 0 || !slices.Equal(search.Before, search.After.Texts)
}

// mayListNothing reports whether an answer can be one with no hits. Data that has only words, and no list, count or flag, reports trouble.
func mayListNothing(r observed.Request) bool {
	if r.Answer == nil || len(r.Answer.Fields) == 0 {
		return true
	}
	return refusedByProtocol(r) == nil && slices.ContainsFunc(r.Answer.Fields, func(field skill.Pair) bool {
		isNone := field.Value == "" || field.Value == "0" || field.Value == "false"
		return isNone || strings.Contains(field.Name, "[]") || strings.Contains(field.Value, "<")
	})
}
