package agent

import (
	"strconv"
	"strings"
	"testing"

	"rote/internal/engine/browser"
	"rote/internal/model/correction"
	"rote/internal/platform/secret"
)

func TestWhichCorrectionsFitAPage(t *testing.T) {
	lines := []browser.Line{{Name: "Save"}, {Name: "Order 17"}, {Role: "row"}}
	here, elsewhere := &correction.Target{Name: "SAVE"}, &correction.Target{Name: "Delete"}
	for name, c := range map[string]struct {
		fix  correction.Fix
		fits bool
	}{
		"a new target that is here":  {correction.Fix{Type: correction.TargetChange, OriginalTarget: elsewhere, CorrectedTarget: here}, true},
		"an old target that is here": {correction.Fix{Type: correction.TargetChange, OriginalTarget: here, CorrectedTarget: elsewhere}, false},
		"a target with a slot":       {correction.Fix{Type: correction.TargetChange, CorrectedTarget: &correction.Target{Name: "Order {{slot:1}}"}}, true},
		"a target with no name":      {correction.Fix{Type: correction.TargetChange, CorrectedTarget: &correction.Target{CSS: "#a"}}, false},
		"a value for a field here":   {correction.Fix{Type: correction.ParameterChange, OriginalTarget: here}, true},
		"a value for another field":  {correction.Fix{Type: correction.ParameterChange, OriginalTarget: elsewhere}, false},
		"a wait":                     {correction.Fix{Type: correction.TimingAdjust, OriginalTarget: here}, false},
		"a note on the host":         {correction.Fix{Type: correction.Other, Host: "shop.test"}, true},
		"a note on no host":          {correction.Fix{Type: correction.Other}, false},
		"a note on another element":  {correction.Fix{Type: correction.Other, Host: "shop.test", OriginalTarget: elsewhere}, false},
	} {
		if got := fittingCorrections([]correction.Correction{{Fix: c.fix}}, lines, []string{"17"}); (len(got) == 1) != c.fits {
			t.Errorf("%s: fits should be %v", name, c.fits)
		}
	}
}

func TestHintsAreFewAndShort(t *testing.T) {
	for _, length := range []int{5, 1000} {
		a := &agent{Job: Job{Masker: &secret.Masker{}}}
		for i := range 20 {
			note := correction.Fix{Type: correction.Other, Host: "shop.test", Description: strings.Repeat("é", length)}
			a.Corrections = append(a.Corrections, correction.Correction{ID: strconv.Itoa(i), Fix: note})
		}
		a.hints(nil)
		text := a.hints(nil)
		if shown := strings.Count(text, "\n- "); shown == 0 || shown > maxHints || len(text) > MaxHintBytes || len(a.hinted) != shown {
			t.Errorf("notes of %d letters: %d shown in %d bytes, and %d remembered", length, shown, len(text), len(a.hinted))
		}
	}
}
