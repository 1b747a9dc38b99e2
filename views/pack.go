package views

import (
	"cmp"
	"maps"
	"net/url"
	"slices"

	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
)

// The forms of packs and corrections that can be refused.
const (
	FormPack       FormID = "pack-form"
	FormDeletePack FormID = "delete-pack-form"
	FormCorrection FormID = "correction-form"
	FormRunFix     FormID = "fix-form"
)

// PackPath is the address of a pack's page.
func PackPath(id string) string { return "/packs/" + url.PathEscape(id) }

// CorrectionPath is the address of a correction's page.
func CorrectionPath(id string) string { return "/corrections/" + url.PathEscape(id) }

var fixOriginWords = map[packs.Origin]string{
	packs.FromCoaching: "Coaching", packs.FromFeedback: "Feedback", packs.FromCopilot: "The copilot",
	packs.FromAPI: "The API", packs.FromForm: "Added by hand", packs.FromImport: "Import",
}

func fixOrigin(origin string) string {
	return cmp.Or(fixOriginWords[packs.Origin(origin)], capital(origin))
}
func fixType(kind string) string { return correction.Type(kind).Words() }

// largestFirst orders the names of a tally.
func largestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}

// useBars draws each day's good uses, with the failed ones on top. It also returns the most uses on one day.

// packOptions offers every pack but one.
func packOptions(all []pack.Pack, except string) (options []option) {
	for _, pack := range all {
		if pack.ID != except {
			options = append(options, option{pack.ID, shorten(pack.Name, 60)})
		}
	}
	return options
}

func fixTypeOptions() []option {
	options := []option{{"", "Any type"}}
	for _, kind := range correction.Types {
		options = append(options, option{string(kind), kind.Words()})
	}
	return options
}

var correctionStateOptions = []option{
	{"", "On or off"}, {string(pack.CorrectionOn), "On"}, {string(pack.CorrectionOff), "Off"}, {string(pack.CorrectionFlagged), "Flagged"},
}

// fixBefore does not say "any element" of a fix that names no step, since such a fix matches none.
func fixBefore(fix correction.Fix) string {
	if fix.OriginalTarget == nil && len(fix.OriginalParams) == 0 && fix.Action == correction.Unknown {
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
