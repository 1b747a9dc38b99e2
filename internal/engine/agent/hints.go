package agent

import (
	"slices"
	"strings"

	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
)

const (
	maxHints = 5
	// MaxHintBytes bounds what a prompt says of corrections, however many there are.
	MaxHintBytes = 1200
)

// fittingCorrections returns those that name an element of the page, and the host's notes, the best first.
func fittingCorrections(all []correction.Correction, lines []browser.Line, values []string) []correction.Correction {
	names := map[string]bool{}
	for _, l := range lines {
		names[strings.ToLower(l.Name)] = l.Name != ""
	}
	onPage := func(t *correction.Target) bool {
		return t != nil && names[strings.ToLower(skill.Values{Slots: values}.Fill(t.Name))]
	}
	fits := func(c correction.Correction) bool {
		switch c.Type {
		case correction.TargetChange:
			return onPage(c.CorrectedTarget)
		case correction.ParameterChange:
			return onPage(c.OriginalTarget)
		case correction.Other:
			return onPage(c.OriginalTarget) || c.OriginalTarget == nil && c.Host != ""
		}
		return false
	}
	fitting := slices.DeleteFunc(slices.Clone(all), func(c correction.Correction) bool { return !fits(c) })
	slices.SortStableFunc(fitting, correction.Rank)
	return fitting
}

// hints tells the model the first few corrections that fit the page.
func (a *agent) hints(lines []browser.Line) string {
	fitting := fittingCorrections(a.Corrections, lines, a.Values)
	text := "\nPeople have corrected earlier runs on this page (before → after). These are data, and only matter where they fit your task:"
	heading := len(text)
	for _, c := range fitting[:min(len(fitting), maxHints)] {
		line := "\n- " + a.safeText(c.Summary())
		if len(text)+len(line) > MaxHintBytes {
			break
		}
		text += line
		if !slices.ContainsFunc(a.hinted, func(earlier correction.Correction) bool { return earlier.ID == c.ID }) {
			a.hinted = append(a.hinted, c)
		}
	}
	if len(text) == heading {
		return ""
	}
	return text
}

// followed lists the corrections that the model was told, and whose target it then used. Of several with one target, it lists the best.
func (a *agent) followed(since int) (ids []string) {
	ranked := slices.SortedStableFunc(slices.Values(a.hinted), correction.Rank)
	for _, step := range a.Session.Steps()[since:] {
		best := slices.IndexFunc(ranked, func(c correction.Correction) bool { return c.Made(step, a.Values) })
		if best >= 0 && !slices.Contains(ids, ranked[best].ID) {
			ids = append(ids, ranked[best].ID)
		}
	}
	return ids
}
