package handlers

import (
	"cmp"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"rote/internal/format/filein"
	"rote/internal/model/correction"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
	"rote/views/ui"
)

// A correction serves many skills, so its form calls the inputs by the order in which a step's target uses them.
var (
	correctionInputs = skill.Inputs{{Name: "first"}, {Name: "second"}, {Name: "third"}, {Name: "fourth"}}
	templateFields   = []string{"original_name", "original_css", "original_value", "corrected_name", "corrected_css", "corrected_value"}
)

// fixValues fills the form of a correction.
func fixValues(f correction.Fix) url.Values {
	values := url.Values{"correction_type": {string(f.Type)}, "host": {f.Host}, "action_type": {f.Action}, "description": {f.Description}}
	for side, target := range map[string]*correction.Target{"original": f.OriginalTarget, "corrected": f.CorrectedTarget} {
		if target != nil {
			values[side+"_role"], values[side+"_name"], values[side+"_css"] = []string{target.Role}, []string{target.Name}, []string{target.CSS}
		}
	}
	if names := f.CorrectedParams.Names(); len(names) > 0 {
		values["parameter"], values["corrected_value"] = names[:1], []string{f.CorrectedParams.Text(names[0])}
		if _, ok := f.OriginalParams[names[0]]; ok {
			values.Set("original_value", f.OriginalParams.Text(names[0]))
		}
	}
	if f.Wait() > 0 {
		values.Set("wait_time", decimal(f.Wait().Seconds()))
	}
	if point := cmp.Or(f.Coordinates, f.Offset); point != nil {
		values["x"], values["y"] = []string{decimal(point.X)}, []string{decimal(point.Y)}
	}
	if f.Coordinates != nil {
		values.Set("from", "corner")
	}
	for _, field := range templateFields {
		if values.Has(field) {
			values.Set(field, correctionInputs.ToNames(values.Get(field)))
		}
	}
	return values
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// fixForm is a posted correction, beside what its form first showed.
type fixForm struct{ posted, shown url.Values }

func (f fixForm) text(name string) string { return filein.UnixLines(f.posted.Get(name)) }
func (f fixForm) word(name string) string { return strings.TrimSpace(f.posted.Get(name)) }

func (f fixForm) changed(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f.text(name) != filein.UnixLines(f.shown.Get(name)) })
}

// readFix returns a fix as its form has changed it. What the form cannot show, such as a second parameter, stays unless the type changes.
func readFix(posted url.Values, fix correction.Fix) (_ correction.Fix, err error) {
	if kind := correction.Type(posted.Get("correction_type")); kind != fix.Type {
		fix = correction.Fix{Type: kind, OriginalTarget: fix.OriginalTarget, ElementType: fix.ElementType, FailureReason: fix.FailureReason}
	}
	f := fixForm{posted: posted, shown: fixValues(fix)}
	fix.Host, fix.Action, fix.Description = f.word("host"), f.word("action_type"), strings.TrimSpace(f.text("description"))
	fix.OriginalTarget = f.target("original", fix.OriginalTarget)
	switch fix.Type {
	case correction.TargetChange:
		if fix.CorrectedTarget = f.target("corrected", fix.CorrectedTarget); fix.CorrectedTarget == nil {
			err = fault.Invalid("corrected_name", "is empty; give the element's name, or a selector")
		}
	case correction.ParameterChange:
		f.setParameter(&fix)
	case correction.TimingAdjust:
		err = f.setWait(&fix)
	case correction.CoordinatesAdjust:
		err = f.setPoint(&fix)
	case correction.Other:
		if fix.Description == "" {
			err = fault.Invalid("description", "is empty; a note needs words")
		}
	default:
		err = fault.Invalid("correction_type", "is not a kind of change")
	}
	return fix, err
}

func (f fixForm) target(side string, was *correction.Target) *correction.Target {
	if !f.changed(side+"_role", side+"_name", side+"_css") {
		return was
	}
	target := correction.Target{Role: strings.ToLower(f.word(side + "_role")), Name: f.word(side + "_name"), CSS: f.word(side + "_css")}
	target.Name, target.CSS = correctionInputs.ToSlots(target.Name), correctionInputs.ToSlots(target.CSS)
	if target == (correction.Target{}) {
		return nil
	}
	return &target
}

func (f fixForm) setParameter(fix *correction.Fix) {
	if len(fix.CorrectedParams) > 0 && !f.changed("parameter", "original_value", "corrected_value") {
		return
	}
	set := func(params correction.Params, text string, keep bool) correction.Params {
		changed := correction.Params{}
		maps.Copy(changed, params)
		if delete(changed, f.shown.Get("parameter")); keep {
			maps.Copy(changed, correction.TextParams(map[string]string{cmp.Or(f.word("parameter"), "value"): correctionInputs.ToSlots(text)}))
		}
		return changed
	}
	fix.OriginalParams = set(fix.OriginalParams, f.text("original_value"), f.text("original_value") != "")
	fix.CorrectedParams = set(fix.CorrectedParams, f.text("corrected_value"), true)
}

func (f fixForm) setWait(fix *correction.Fix) error {
	seconds, err := f.number("wait_time")
	if err != nil || seconds <= 0 {
		return fault.Invalid("wait_time", "must be a number of seconds above 0, such as 10")
	}
	if f.changed("wait_time") {
		fix.WaitTime, fix.Timing = seconds, nil
	}
	return nil
}

func (f fixForm) setPoint(fix *correction.Fix) error {
	x, badX := f.number("x")
	y, badY := f.number("y")
	if fix.Coordinates, fix.Offset = nil, (&correction.Point{X: x, Y: y}); f.word("from") == "corner" {
		fix.Coordinates, fix.Offset = fix.Offset, nil
	}
	return cmp.Or(badX, badY)
}

func (f fixForm) number(name string) (float64, error) {
	n, err := strconv.ParseFloat(cmp.Or(f.word(name), "0"), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, fault.Invalid(name, "must be a number")
	}
	return n, nil
}

// flashOf adds what a correction did to skills, and its notices, within what a cookie can hold.
func flashOf(flash string, revised []skill.Skill, notices ...string) string {
	const longest = 320
	if len(revised) > 0 {
		flash += " " + ui.Count(len(revised), "skill") + " got a new revision, on probation."
	}
	words := []rune(strings.TrimSpace(flash + " " + strings.Join(notices, " ")))
	if len(words) > longest {
		words = append(words[:longest], '…')
	}
	return string(words)
}
