package packs_test

import (
	"encoding/json"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/automate/packs"
	"rote/internal/model/correction"
	"rote/internal/model/pack"
	"rote/internal/model/skill"
)

func (in install) tell(text string) packs.Heard {
	var f packs.Feedback
	equal(in.t, json.Unmarshal([]byte(text), &f), nil)
	return must(in.Feedback(dbtest.Context(in.t), f, "ann"))
}

func TestWhatFeedbackCaptures(t *testing.T) {
	in := start(t)
	for _, text := range []string{`{"verdict": "correct", "corrections": {"wait_time": 1}}`, `{"verdict": "partial", "corrections": {}}`, `{"verdict": "Incorrect"}`} {
		heard := in.tell(text)
		equal(t, []any{heard.Correction == nil, heard.CaptureError}, []any{true, ""})
	}
	const execution = "9f86d081884c7d659a2feaa0c55ad015"
	got := in.tell(`{"verdict": "partial", "workflow_id": "w1", "execution_id": "` + execution + `", "host": "Shop.test", "context": {"element_type": "link"},
		"corrections": {"type": "click", "wait_time": 2, "workflow_id": "inner", "session_id": "inner", "node_id": "n4"}}`).Correction
	equal(t, got.Source, correction.Source{SessionID: execution, WorkflowID: "w1", NodeID: "n4", Person: "ann"})
	equal(t, []string{got.Host, got.Action, got.ElementType, got.Description, got.Notice}, []string{host, "click", "link", "Captured from execution " + execution, ""})

	_, err := in.Feedback(dbtest.Context(t), packs.Feedback{Verdict: "fine"}, "ann")
	says(t, err, "verdict: must be")
}

func TestAFailedCaptureKeepsTheFeedbackAndSaysWhy(t *testing.T) {
	in := start(t).with(packs.Settings{NoAutoPack: true})
	for corrections, want := range map[string]string{
		`7`: "corrections: the JSON must be an object", `{"wait_time": -1}`: "corrections.wait_time", `{"wait_time": 1, "host": "a b"}`: "corrections.host",
		`{"original_target": "#password", "new_params": {"value": "larch-wood"}}`: "switched off",
	} {
		heard := in.tell(`{"verdict": "incorrect", "corrections": ` + corrections + `}`)
		kept := string(must(json.Marshal(must(in.GetFeedback(dbtest.Context(t), heard.ID)))))
		if heard.Correction != nil || !strings.Contains(heard.CaptureError, want) || !strings.Contains(kept, want) || strings.Contains(kept, "larch") {
			t.Errorf("%s is kept as %s", corrections, kept)
		}
	}
	uncaptured := func() []pack.Feedback {
		return must(in.ListFeedback(dbtest.Context(t), db.FeedbackFilter{Uncaptured: true})).Items
	}
	equal(t, in.SettleFeedback(dbtest.Context(t), uncaptured()[0].ID, ""), nil)
	equal(t, len(uncaptured()), 3)
}

func TestIncorrectOnASuccessCountsOnceAsAFailedReplayAndAFailedUse(t *testing.T) {
	in := start(t)
	s, used := in.teach(`Order "tea"`, "Place order"), in.capture(placeFix, "")
	say := func(id string, verdict pack.Verdict) skill.Verdict {
		return must(in.RunFeedback(dbtest.Context(t), id, packs.Feedback{Verdict: verdict}, "ann")).SkillVerdict
	}
	first := in.replay(s, true, used.ID).ID
	equal(t, []skill.Verdict{say(first, pack.Partial), say(first, pack.Incorrect), say(first, pack.Incorrect)}, []skill.Verdict{skill.NoVerdict, skill.Kept, skill.NoVerdict})
	c := must(in.Correction(dbtest.Context(t), used.ID))
	equal(t, []any{c.Applied, c.Succeeded, c.Withdrawn}, []any{1, 0, correction.Incorrect})

	in.replay(s, true, used.ID)
	say(in.replay(s, true, used.ID).ID, pack.Incorrect)
	equal(t, say(in.replay(s, false, used.ID).ID, pack.Incorrect), skill.NoVerdict)
	equal(t, []int{in.skill(s).Fails, len(in.active(host))}, []int{3, 1})

	say(in.replay(s, true, used.ID).ID, pack.Incorrect)
	c = must(in.Correction(dbtest.Context(t), used.ID))
	equal(t, []any{c.Applied, c.Succeeded, c.Flagged}, []any{5, 1, true})
}

func TestAForgottenHostLeavesNoCorrectionOrFeedback(t *testing.T) {
	in := start(t)
	s := in.teach(`Order "tea"`, "Place order")
	hostless := in.capture(letsGo, "")
	must(in.RunFeedback(dbtest.Context(t), in.replay(s, false, hostless.ID).ID, packs.Feedback{Verdict: pack.Incorrect, Corrections: []byte(letsGo)}, "ann"))
	in.tell(`{"verdict": "correct", "host": "shop.test"}`)
	in.tell(`{"verdict": "partial", "corrections": {"host": "shop.test", "wait_time": -1}}`)

	must(in.store.Hosts.Delete(dbtest.Context(t), host))
	left := must(in.Corrections(dbtest.Context(t), db.CorrectionFilter{})).Items
	equal(t, []any{len(left), left[0].ID}, []any{1, hostless.ID})
	equal(t, []int{len(must(in.Correction(dbtest.Context(t), hostless.ID)).Uses), len(must(in.ListFeedback(dbtest.Context(t), db.FeedbackFilter{})).Items)}, []int{0, 0})
}
