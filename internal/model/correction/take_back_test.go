package correction

import (
	"testing"

	"rote/internal/model/skill"
)

func taught(steps ...skill.Step) History {
	return History{{Origin: skill.FromDemonstration, Script: &skill.Script{Steps: steps}}}
}

func (h History) taking(c Correction) History {
	step, _ := c.Revise(h.Steps()[0], nil)
	return h.With(c.Put(h.Steps(), 0, step))
}

// keeping is the history after a good run that has learned an effect.
func (h History) keeping(effect *skill.Effect) History {
	step := h.Steps()[0]
	step.Corrected, step.Effect = nil, effect
	return h.With([]skill.Step{step})
}

func renaming(from skill.Step, name string) Correction {
	return Correction{ID: name, Fix: toName("link", name).At(from, nil)}
}

func TestTakingBackOneOfTwoCorrectionsLeavesTheOther(t *testing.T) {
	rename, wait := renaming(link("Save"), "Go"), Correction{ID: "wait", Fix: Fix{Type: TimingAdjust, WaitTime: 2}}
	h := taught(link("Save")).taking(rename).taking(wait)
	steps, takings := rename.TakeBack(h, false)
	if got := steps[0]; len(takings) != 1 || got.Target.Name != "Save" || got.WaitMS != 2000 || len(got.Corrected) != 1 {
		t.Errorf("without the target: %+v", got)
	}
	if steps, _ = wait.TakeBack(h, false); steps[0].Target.Name != "Go" || steps[0].WaitMS != 0 {
		t.Errorf("without the wait: %+v", steps[0])
	}
	if steps, _ = (Correction{ID: "Go"}).TakeBack(h, false); steps[0].Target.Name != "Save" {
		t.Errorf("without a deleted correction: %+v", steps[0])
	}
}

func TestAKeptCorrectionIsTakenBackWithWhatItsRunLearned(t *testing.T) {
	save := link("Save")
	save.Effect = &skill.Effect{Notices: []string{"saved"}}
	wrong := renaming(save, "Delete")
	h := taught(save).taking(wrong).keeping(&skill.Effect{Notices: []string{"deleted"}})
	if _, takings := wrong.TakeBack(h, false); len(takings) > 0 {
		t.Error("a kept correction counts as untried")
	}
	if steps, _ := wrong.TakeBack(h, true); steps[0].Target.Name != "Save" || steps[0].Effect.Notices[0] != "saved" {
		t.Errorf("went back to %s, which expects %v", steps[0], steps[0].Effect.Notices)
	}
	later := h.taking(renaming(link("Delete"), "Erase")).keeping(nil)
	if _, takings := wrong.TakeBack(later, true); len(takings) > 0 {
		t.Error("it is taken back from a step that has changed since")
	}
}

func TestASkillWithNoStoredPastGoesBackByTheCorrectionItself(t *testing.T) {
	wrong := renaming(link("Save"), "Delete")
	h := taught(link("Save")).taking(wrong)
	h[1].Script = nil
	if steps, _ := wrong.TakeBack(h, false); steps[0].Target.Name != "Save" || len(steps[0].Corrected) > 0 {
		t.Errorf("went back to %+v", steps[0])
	}
}

func TestAnEditedValueReachesAStepThatKeptAnEarlierOne(t *testing.T) {
	speed := skill.Step{Action: skill.Select, Target: &skill.Target{Name: "Speed"}, Value: "Fast"}
	to := func(value string) Correction {
		return Correction{ID: "c", Fix: Fix{Type: ParameterChange, CorrectedParams: TextParams(map[string]string{"value": value})}.At(speed, nil)}
	}
	h, former := taught(speed).taking(to("Van")).keeping(nil), to("Van")
	for _, value := range []string{"Bike", "Boat"} {
		steps, takings := former.TakeBack(h, true)
		h, former = h.With(to(value).TakePlaceOf(former.Fix, steps, takings)), to(value)
		if got := h.Steps()[0]; got.Value != value || len(Marks(got)) != 1 {
			t.Errorf("after the edit to %s the step is %+v", value, got)
		}
	}
}
