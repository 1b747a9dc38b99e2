package packview

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/platform/clip"
	"rote/views/ui"
)

// The forms of packs and corrections that can be refused.
const (
	FormPack       ui.FormID = "pack-form"
	FormDeletePack ui.FormID = "delete-pack-form"
	FormCorrection ui.FormID = "correction-form"
)

// PackPath is the address of a pack's page.
func PackPath(id string) string { return "/packs/" + url.PathEscape(id) }

var fixOriginWords = map[packs.Origin]string{
	packs.FromCoaching: "Coaching", packs.FromFeedback: "Feedback", packs.FromCopilot: "The copilot",
	packs.FromAPI: "The API", packs.FromForm: "Added by hand", packs.FromImport: "Import",
}

func fixOrigin(origin string) string {
	return cmp.Or(fixOriginWords[packs.Origin(origin)], ui.Capital(origin))
}
func fixType(kind string) string { return correction.Type(kind).Words() }

// largestFirst orders the names of a tally.
func largestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}

// useChart counts a pack's uses by day, and sets apart those that worked.
func useChart(days []pack.UseDay) ui.Chart {
	c := ui.Chart{Title: "Uses a day", Part: "Worked", Rest: "Failed"}
	for _, day := range days {
		words := ui.Number(day.Succeeded) + " of " + ui.Count(day.Applied, "use") + " worked"
		c.Days = append(c.Days, ui.ChartDay{Day: day.Day, Part: day.Succeeded, Whole: day.Applied, Words: words})
	}
	return c
}

// packOptions offers every pack but one.
func packOptions(all []pack.Pack, except string) (options []ui.Option) {
	for _, pack := range all {
		if pack.ID != except {
			options = append(options, ui.Option{Value: pack.ID, Label: clip.Runes(pack.Name, 60)})
		}
	}
	return options
}

func fixTypeOptions() []ui.Option {
	options := []ui.Option{{Value: "", Label: "Any type"}}
	for _, kind := range correction.Types {
		options = append(options, ui.Option{Value: string(kind), Label: kind.Words()})
	}
	return options
}

var correctionStateOptions = ui.AnyOr("On or off", pack.CorrectionStates...)

// fixBefore does not say "any element" of a fix that names no step, since such a fix matches none.
func fixBefore(fix correction.Fix) string {
	if fix.Type != correction.ContractChange && fix.OriginalTarget == nil && len(fix.OriginalParams) == 0 && fix.Action == correction.Unknown {
		return "a step that was not named"
	}
	return fix.Before()
}

// unmatchedBecause says why a correction that is switched on matches nothing, or returns "".
func unmatchedBecause(c pack.Correction) string {
	switch {
	case c.Active || !c.Enabled:
		return ""
	case c.Host == "":
		return "It names no host, so it matches only while its pack is enabled and set to match everywhere."
	}
	return "Its pack is disabled."
}
