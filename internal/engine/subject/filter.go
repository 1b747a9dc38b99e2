package subject

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"rote/internal/engine/observed"
	"rote/internal/engine/wait"
	"rote/internal/model/notation"
	"rote/internal/model/run"
	"rote/internal/model/say"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

const maxFilters = 20

// noteSettings finds the controls that the steps have set: those that one works on, and those that have changed since they were first seen.
func (n *Notes) noteSettings(step skill.Step, controls []observed.Control) {
	for _, control := range unambiguous(controls) {
		first, known := n.settings[control.At]
		if !known {
			n.settings[control.At] = control.Chosen
		}
		if known && first != control.Chosen || control.IsTarget && step.Action.Productive() {
			n.set[control.At] = true
		}
	}
}

// unambiguous numbers the controls that nothing else tells apart.
func unambiguous(controls []observed.Control) []observed.Control {
	controls = slices.Clone(controls)
	seen := map[string]int{}
	for i, control := range controls {
		controls[i].At += strings.Repeat("+", seen[control.At])
		seen[control.At]++
	}
	return controls
}

// filters returns the controls above a read that neither a step nor the record has set.
func (n *Notes) filters(lesson Lesson) []skill.Filter {
	var filters []skill.Filter
	for _, control := range unambiguous(n.latest.Controls) {
		namesInput := slices.ContainsFunc(n.values, func(value string) bool { return holds(control.Chosen, value) })
		if !control.Above || control.IsTarget || n.set[control.At] || namesInput || isNoFilter(control, lesson) {
			continue
		}
		filter := skill.Filter{At: control.At, Chosen: digest(control.Chosen), Index: control.Index, Doubtful: mayBeRecords(control, lesson)}
		if dates := datesOf(control.Chosen); len(dates) > 0 {
			filter.Date = slices.Min(dates)
		}
		isRecords := filter.Doubtful && len(n.used) > 0
		if !isRecords && len(filters) < maxFilters {
			filters = append(filters, filter)
		}
	}
	return filters
}

// isNoFilter reports whether a control holds a token or an id, or belongs to a form that saves what a text says.
func isNoFilter(control observed.Control, lesson Lesson) bool {
	const longID = 8
	holdsID := slices.ContainsFunc(parse(control.Chosen).words, func(w word) bool { return len(w.text) >= longID && wordDigest(w) == "#" })
	if control.Kind == observed.MenuControl && !lesson.readsFigures() {
		return true // such a button may as well be a menu of actions
	}
	return secret.Detect(control.Chosen) != "" || len(control.Options) == 0 && holdsID || control.Form == observed.PostForm && !lesson.readsFigures()
}

// mayBeRecords reports whether a control on a record's page may be one of the record's own fields.
// Tabs and a search form's fields never are. Where no form says which it is, a list to choose from is taken for a filter
// if the step reads a figure or rows, since those are what filters change.
func mayBeRecords(control observed.Control, lesson Lesson) bool {
	switch {
	case control.Kind == observed.TabsControl, control.Form == observed.GetForm:
		return false
	case control.Form == observed.PostForm:
		return true
	}
	return len(control.Options) == 0 || !lesson.readsFigures()
}

// withoutSetFilters drops the filters that a step has set, which it can only have done if it was added since.
func (n *Notes) withoutSetFilters(taught *skill.Subject) *skill.Subject {
	isSet := func(filter skill.Filter) bool { return n.set[filter.At] }
	if !slices.ContainsFunc(taught.Filters, isSet) {
		return taught
	}
	left := *taught
	left.Filters = slices.DeleteFunc(slices.Clone(taught.Filters), isSet)
	return &left
}

// checkFilters requires each taught filter that the page still has to stand as it did.
func (n *Notes) checkFilters(taught *skill.Subject, controls []observed.Control) error {
	otherStart := taught.Start != n.startDigest()
	if otherStart && strings.Contains(n.start, "?") {
		return nil // the run's own address says what it wants to see
	}
	controls = unambiguous(controls)
	for _, filter := range taught.Filters {
		if filter.Doubtful && otherStart {
			continue
		}
		if control, found := controlOf(filter, controls); found && !stands(filter, control) {
			return changedFilter(control)
		}
	}
	return nil
}

// controlOf finds a filter's control: by what tells it from others, or after a redesign by the option that was chosen.
func controlOf(filter skill.Filter, controls []observed.Control) (observed.Control, bool) {
	at := slices.IndexFunc(controls, func(c observed.Control) bool { return c.At == filter.At })
	// Rows of tabs often have nothing but their order to tell them apart.
	isCertain := at >= 0 && (offers(controls[at], filter) || controls[at].Kind == observed.FieldControl)
	offering := slices.DeleteFunc(slices.Clone(controls), func(c observed.Control) bool { return !c.Above || !offers(c, filter) })
	switch {
	case !isCertain && len(offering) == 1:
		return offering[0], true
	case at >= 0:
		return controls[at], true
	}
	return observed.Control{}, false
}

func offers(control observed.Control, filter skill.Filter) bool {
	return slices.ContainsFunc(control.Options, func(option string) bool { return digest(option) == filter.Chosen })
}

func stands(filter skill.Filter, control observed.Control) bool {
	movedOn := func(date string) bool { return len(date) == len(filter.Date) && date >= filter.Date }
	switch {
	case digest(control.Chosen) == filter.Chosen, slices.ContainsFunc(datesOf(control.Chosen), movedOn):
		return true
	case len(control.Options) == 0 || offers(control, filter):
		return false
	}
	// The options have other words, as after a translation. A row that is only styled like tabs may be anything else by now.
	return control.Index == filter.Index || control.Kind == observed.StyledControl
}

func changedFilter(control observed.Control) error {
	name := say.Textf("A filter or tab above it")
	if control.Name != "" {
		name = say.Textf("The filter “%s”", control.Name)
	}
	return wait.For(say.Textf("the filters to stand as they did"), run.EffectMissing,
		"Nothing was read. %s is set to “%s”, which is not what it was set to when the task was taught.", name, control.Chosen).
		Advise("Teach the task again with a step that sets it.")
}

var year = regexp.MustCompile(`(?:^|\D)((?:19|20)\d\d)(?:\D|$)`)

// datesOf returns the readings of a setting that is a day, a month or a year, each as skill.Filter has them. Of a range, they are its first day's.
func datesOf(setting string) []string {
	if len(setting) > 60 {
		return nil
	}
	first, _, _ := strings.Cut(setting, " ")
	if days := formatted(time.DateOnly, setting, first); len(days) > 0 {
		return days
	}
	if found := year.FindStringSubmatch(setting); found != nil {
		if months := formatted("2006-01", "1 "+setting, setting+"-01", setting+"1日"); len(months) > 0 {
			return months
		}
		return found[1:]
	}
	if !isDigits(setting) && len(formatted("2006", "1 "+setting+" 2000", "2000年"+setting+"1日")) > 0 {
		return []string{"0"}
	}
	return nil
}

// formatted returns the readings of the first spelling that is a date.
func formatted(layout string, spellings ...string) (dates []string) {
	for _, spelling := range spellings {
		for _, date := range notation.Dates(spelling) {
			dates = append(dates, date.Time().Format(layout))
		}
		if len(dates) > 0 {
			break
		}
	}
	return dates
}
