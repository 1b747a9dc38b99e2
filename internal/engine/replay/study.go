package replay

import (
	"context"
	"slices"
	"sync"

	"rote/internal/engine/browser"
	"rote/internal/engine/contract"
	"rote/internal/engine/evidence"
	"rote/internal/engine/observed"
	"rote/internal/engine/traffic"
	"rote/internal/model/skill"
)

// student learns, once a run's steps are all done, what each of their requests was for, and the contract of each write.
type student struct {
	page       *browser.Page
	binding    *binding
	trail      *trail
	sorter     *traffic.Sorter
	judge      *evidence.Judge
	gatekeeper *gatekeeper
	ledger     *ledger

	// opening is the loading of the start address. What the page sent then is kept with the first step.
	opening *attempt
	// loads has the second load of each address, until the next write.
	loads    map[string]*observed.Holdings
	loadedAt int
}

// study gives the steps that were learned in this run their requests and contracts.
// The slips are left out of what it goes by, since a replay will not have seen their pages.
func (st *student) study(ctx context.Context, steps, slips []*taken) {
	if !st.trail.thorough {
		return
	}
	if st.loadedAt != len(st.trail.attempts) {
		st.loads, st.loadedAt = map[string]*observed.Holdings{}, len(st.trail.attempts)
	}
	st.page.Monitor.ReadAnswers(ctx, 0)
	scene, noted := st.trail.without(slips)
	steps = slices.DeleteFunc(slices.Clone(steps), func(t *taken) bool { return slices.Contains(slips, t) })
	lessons, byAttempt := st.lessons(ctx, scene, noted, steps)
	st.sorter.Review(scene, lessons)
	scene.Notes = slices.Clone(scene.Notes)
	for _, lesson := range lessons {
		scene.Notes[lesson.Note].Wrote = slices.ContainsFunc(lesson.Classed, func(c traffic.Classed) bool { return c.Class == skill.ClassWrite })
	}
	for i, t := range steps {
		if t.by == nil || !t.by.learning() {
			continue
		}
		effect := *t.step.Effect
		effect.Edition = skill.Edition
		if lesson := byAttempt[t.by]; lesson != nil {
			st.learn(st.sceneOf(t, scene.Until(lesson.Note)), lesson, &effect)
			st.ledger.reclass(t.by, lesson.Classed)
		}
		if i == 0 {
			effect.Writes = st.withOpening(scene, effect.Writes)
		}
		t.step.Effect = &effect
	}
}

// sceneOf returns a scene with the outputs as they stood before a step. A write cannot follow from what is read after it.
func (st *student) sceneOf(t *taken, scene contract.Scene) contract.Scene {
	task := st.binding.before(st.binding.task, t)
	scene.Blanker, scene.Values.Slots = scene.Blanker.For(task), task.Slots
	return scene
}

// lessons returns what each step that sent input did, up to the next one's input. noted has the step of each of the scene's notes.
func (st *student) lessons(ctx context.Context, scene contract.Scene, noted []*attempt, steps []*taken) ([]*traffic.Lesson, map[*attempt]*traffic.Lesson) {
	var lessons []*traffic.Lesson
	byAttempt := map[*attempt]*traffic.Lesson{}
	for i, t := range steps {
		note := slices.Index(noted, t.by)
		if note < 0 || !t.by.input.sent {
			continue
		}
		lesson := &traffic.Lesson{Step: t.by.Step, Note: note, Activity: t.by.outcome.activity}
		lesson.Step.Template, lesson.Step.Values = t.step, st.binding.values() // its values may have been named since
		lesson.Step.Rest, lesson.Step.Seen, lesson.Step.Learned = stepsOf(steps[i+1:]), *t.step.Effect, nil
		lesson.Activity.Requests = scene.RequestsOf(note)
		lesson.Again = sync.OnceValue(func() *observed.Holdings { return st.secondLoad(ctx, scene.Until(note)) })
		lessons, byAttempt[t.by] = append(lessons, lesson), lesson
	}
	return lessons, byAttempt
}

// learn replaces an effect's requests by those of its lesson, and gives the numbers in its questions their origins.
func (st *student) learn(scene contract.Scene, lesson *traffic.Lesson, effect *skill.Effect) {
	provisional := effect.Writes
	effect.Writes = nil
	for _, c := range lesson.Classed {
		effect.Writes = skill.AddRequest(effect.Writes, st.request(scene, lesson, c, provisional))
	}
	effect.Loads = slices.DeleteFunc(slices.Clone(effect.Loads), func(path skill.Path) bool {
		return slices.ContainsFunc(effect.Writes, func(w skill.Write) bool { return w.IsLink() && w.Path == path })
	})
	effect.Dialogs = slices.Clone(effect.Dialogs)
	for i, dialog := range lesson.Activity.Dialogs {
		if i < len(effect.Dialogs) && dialog.Type != "alert" {
			effect.Dialogs[i].Numbers = contract.LearnQuestion(scene, dialog.Message)
		}
	}
	if effect.Asks != "" {
		effect.AsksNumbers = contract.LearnQuestion(scene, lesson.Step.Element.Asks)
	} else if effect.Wrote() {
		effect.AsksNumbers = contract.LearnPageQuestion(scene, lesson.Step.Before)
	}
}

// request learns one request. One that has met its contract keeps it, with all that people have decided about it.
func (st *student) request(scene contract.Scene, lesson *traffic.Lesson, c traffic.Classed, provisional []skill.Write) skill.Write {
	former, exactly, wasLearned := st.gatekeeper.state().SentAs(c.Request)
	write := st.judge.LearnRequest(&lesson.Step, c, nil)
	if at := slices.IndexFunc(provisional, write.SameAsLearned); at >= 0 && provisional[at].Answer != nil {
		write.Answer = provisional[at].Answer
	}
	switch {
	case !wasLearned:
	case exactly && former.Contract != nil && !former.AwaitsStudy():
		former.Answer = write.Answer
		return former
	case former.ByPerson:
		write.Class, write.ByPerson = former.Class, true
	case former.Required() && !write.Class.Changes() && write.Class != skill.ClassRead && !st.sorter.IsBackground(c.Request):
		write.Class = skill.ClassDraft // one run is too little to stop watching what was a write
	}
	write.Decided = former.Decided
	if !write.Class.Changes() || c.Varies && !write.Required() {
		write.Contract, write.Carries = contract.Marks(scene, c.Request), nil
		return write
	}
	learned := contract.Learn(scene, write, c.Request, nil)
	if contract.WantsSecondLoad(scene, learned) {
		learned = contract.Learn(scene, write, c.Request, lesson.Again())
	}
	return learned
}

// withOpening adds what the start page sends by itself. A replay does not wait for that, so it may come during any step.
func (st *student) withOpening(scene contract.Scene, writes []skill.Write) []skill.Write {
	for _, r := range st.openingRequests(scene) {
		opening := observed.Step{From: scene.Notes[0].From}
		write := st.judge.LearnRequest(&opening, traffic.Classed{Request: r, Class: skill.ClassHousekeeping}, nil)
		write.Contract = contract.Marks(scene.Until(0), r)
		writes = skill.AddRequest(writes, write)
	}
	return writes
}

// openingRequests returns what the start page sent before the first step, other than reads.
func (st *student) openingRequests(scene contract.Scene) []observed.Request {
	return slices.DeleteFunc(slices.Clone(scene.Requests), func(r observed.Request) bool {
		return st.opening == nil || len(scene.Notes) == 0 || r.At <= st.opening.input.since || r.At > st.trail.scene.Notes[0].At || r.Held || r.OnlyReads()
	})
}

// secondLoad returns what the page of a scene's last step holds when it is loaded again, or nil.
func (st *student) secondLoad(ctx context.Context, scene contract.Scene) *observed.Holdings {
	address, harmless := scene.PageToLoadAgain()
	if !harmless || st.ledger.wroteBy(address) {
		return nil
	}
	if again, loaded := st.loads[address]; loaded {
		return again
	}
	// In order to draw itself, the page may need again what it sent by itself before any step.
	own := map[string]bool{}
	for _, r := range st.openingRequests(scene) {
		own[contract.Signature(scene, r)] = r.Kind != observed.Document
	}
	allow := func(r observed.Request) bool { return r.OnlyReads() || own[contract.Signature(scene, r)] }
	// A page that does not load again teaches nothing, and its fields stay fixed.
	_ = st.page.LoadAside(ctx, address, allow, func(ctx context.Context, screen browser.Screen) error {
		again, err := screen.Holdings(ctx, true)
		if err == nil {
			st.loads[address] = &again
		}
		return err
	})
	return st.loads[address]
}
