package web

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/admin/erasure"
	"rote/internal/automate/packs"
	"rote/internal/model/run"
	"rote/internal/model/skill"
)

const payingLibrary = `{"format": "rote.library", "version": 1, "skills": [{"host": "` + shop + `", "task": %q, "start": "https://` + shop + `/", "steps": [
	{"action": "fill", "target": {"css": "#tag"}, "value": "{{slot:1}}", "effect": {"edition": 1,
		"writes": [{"method": "POST", "path": {"pattern": "/suggest"}, "class": "read"}]}},
	{"action": "click", "target": {"role": "button", "name": "Pay"}, "effect": {"edition": 1,
		"writes": [{"method": "POST", "path": {"pattern": "/pay"}, "class": "write", "contract": {"terms": [
			{"field": "csrf", "origin": "generated", "form": "token"}, {"field": "total", "origin": "fixed", "value": "49.00"},
			{"field": "payer", "origin": "fixed", "value": "Edda Qvist"}, {"field": "tag", "origin": "input", "value": "{{slot:1}}"}]}}]}}]}]}`

func (s *site) payingSkill(verb string) string {
	return s.api(post, "/skills/import", fmt.Sprintf(payingLibrary, verb+` "…"`)).id()
}

func fixedDifference(field, taught, sent string) run.Difference {
	return run.Difference{
		Field: field, Name: field, Expected: taught, Sent: sent, CanAccept: true, Accept: []skill.Term{{Field: field, Origin: skill.OriginFixed, Value: sent}},
	}
}

var (
	dearer     = fixedDifference("total", "49.00", "59.00")
	otherPayer = fixedDifference("payer", "Edda Qvist", "<b>Olaf Nyberg</b>")
	otherTag   = run.Difference{Field: "tag", Name: "tag", Expected: "blue", Sent: "BLU"}
)

// hold stores a replay of a paying skill whose write was held, and counts it. It returns the run's path.
func (s *site) hold(skillID string, differences ...run.Difference) string {
	ctx := dbtest.Context(s.t)
	detail := must(s.Library.Get(ctx, skillID))
	r := s.addRun(shop, skill.Phrase(detail.Task, []string{"blue"}))
	failure := run.Fail(run.WriteHeld, "The write was held.")
	failure.Step, failure.Differences, failure.Write = new(1), differences, &detail.Steps[1].Requests()[0]
	r.Skill, r.Failure = &run.SkillRef{ID: skillID, Rev: detail.Rev, State: skill.Quarantine}, failure.Masked(strings.Clone)
	s.addEvents(r, run.Event{Kind: run.EventMiss, Step: failure.Step})
	s.endRun(r, run.Failed)
	must(s.Library.Report(ctx, skillID, detail.Rev, false, "ada"))
	return "/runs/" + r.ID
}

func (s *site) answer(page string, difference int, answer string) reply {
	return s.submit(page, page+"/fields", url.Values{"difference": {fmt.Sprint(difference)}, "answer": {answer}})
}

func (s *site) answerByAPI(page, fields string) reply {
	return s.api(post, page+"/feedback", `{"verdict": "incorrect", "corrections": {"fields": `+fields+`}}`)
}

func TestAHeldWriteIsAnsweredFieldByFieldAndThenRunAgain(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.payingSkill("Renew")
	page := s.hold(id, dearer, otherPayer, otherTag)
	s.get(page).is(200, "Nothing was sent", "49.00", "59.00", "&lt;b&gt;Olaf", `id="accept-0"`, `id="vary-2"`, `id="held-caution-2"`).
		lacks(`id="accept-2"`, `id="held-caution-0"`, "Run it again")
	vic := s.as("vic", auth.Viewer)
	vic.get(page).is(200, "59.00", "A builder can accept").lacks(`name="answer"`)
	vic.answer(page, 0, "accept").is(403)
	s.answer(page, 2, "accept").is(422, "cannot accept")
	s.answer(page, 3, "vary").is(422, "not a field")
	s.answer(page, 0, "maybe").is(422)

	s.answer(page, 0, "accept").leadsTo(page + "#held-write")
	s.answer(page, 0, "accept").is(303)
	s.get(page).is(200, "has that answer already", "Accepted").lacks(`id="accept-0"`, "Run it again")
	s.as("bea", auth.Builder).answer(page, 0, "vary").is(409, "another rule for")
	s.api(get, "/skills/"+id, "").is(200, `"rev":2`, `"state":"probation"`)
	s.get("/skills/"+id).is(200, "total must hold “49.00”", "total must hold “59.00”", "from a correction", "As taught: “49.00”")

	s.answer(page, 1, "vary").is(303)
	s.answer(page, 2, "vary").is(303)
	s.get(page).is(200, "Run it again")
	s.get(s.submit(page, page+"/again", url.Values{}).location()).is(200, "Queued")
	s.api(get, "/feedback", "").is(200).lacks("capture_error")

	s.api(post, "/skills/"+id+"/rollback", `{"rev": 4, "to": 1}`).is(200)
	s.get(page).is(200, `id="accept-0"`)
	s.api(del, "/skills/"+id, "").is(200)
	s.get(page).is(200, "is deprecated").lacks(`name="answer"`)
	s.answer(page, 0, "accept").is(409, "is deprecated")
}

func TestAHeldWriteIsAnsweredAsFeedback(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.payingSkill("Renew")
	page := s.hold(id, dearer, otherTag)
	s.api(get, page, "").is(200, `"differences":[{"field":"total","expected":"49.00","sent":"59.00"},{"field":"tag","expected":"blue","sent":"BLU"}]`).
		lacks("can_accept", "held_write")
	for fields, want := range map[string]string{
		`{"tip": "accept"}`: "it was held for “total”, “tag”", `{"total": "yes"}`: `must give \"accept\" or \"vary\"`,
		`{"tag": "accept"}`: "cannot accept “tag”", `["total"]`: "corrections.fields",
	} {
		s.answerByAPI(page, fields).is(200, `"correction":null`, want)
	}
	missed, _ := s.missedRefund(run.TargetNotFound)
	s.answerByAPI(missed, `{"total": "vary"}`).is(200, `"correction":null`, "this run shows none")
	s.api(post, "/corrections", `{"host": "`+shop+`", "fields": {"total": "vary"}}`).is(201, `"contract_change"`, "names no write")
	s.api(get, "/skills/"+id, "").is(200, `"rev":1`, `"state":"quarantine"`)

	made := s.answerByAPI(page, `{"total": "accept"}`).is(200, `"correction_type":"contract_change"`, `"rev":2`, `"state":"probation"`)
	s.answerByAPI(page, `{"total": "accept"}`).is(200, `"merged":true`, `"revised":[]`).lacks("notice")
	s.answerByAPI(page, `{"total": "vary"}`).is(200, "The skill was not changed", `"revised":[]`)
	correctionPage := "/corrections/" + made.find(`"correction_id":"(\w+)"`)
	s.get(correctionPage).is(200, "Contract correction", "“total” must hold “49.00” in POST /pay", "“total” must hold “59.00” in POST /pay").lacks("/edit")
	s.get(correctionPage + "/edit").is(409)
	s.findSkill(`Renew "pink"`).is(200, `"corrections":[]`).lacks("59.00")

	assistant := s.assistant("Bearer " + adminToken)
	runID := strings.TrimPrefix(page, "/runs/")
	assistant.call("get_run", `{"id": "`+runID+`"}`).is(toolOK, `"sent":"59.00"`, "let them decide")
	assistant.call("add_correction", `{"run_id": "`+runID+`", "fields": {"tag": "vary"}}`).is(toolOK, "contract_change", id)
	assistant.call("add_correction", `{"fields": {"tag": "vary"}}`).is(toolError, "needs run_id")
}

func TestAnswersThatComeAtOnceAreAllKept(t *testing.T) {
	s := newSite(t)
	id := s.payingSkill("Renew")
	page := s.hold(id, dearer, otherPayer, otherTag)
	var answering sync.WaitGroup
	for _, field := range []string{"total", "payer", "tag", "total"} {
		answering.Go(func() { s.answerByAPI(page, `{"`+field+`": "vary"}`).is(200).lacks("notice", "capture_error") })
	}
	answering.Wait()
	if got := s.api(get, "/skills/"+id, "").is(200, `"rev":4`); strings.Count(got.body, `"origin":"vary"`) != 3 {
		t.Error(got.body)
	}
}

func TestAnAnswerMendsOtherSkillsThatWereHeldAlikeAlsoThroughAPack(t *testing.T) {
	s := newSite(t)
	renew, extend, give, pay := s.payingSkill("Renew"), s.payingSkill("Extend"), s.payingSkill("Give"), s.payingSkill("Pay")
	s.hold(extend, dearer)
	s.hold(give, fixedDifference("total", "49.00", "590.00"))
	made := s.answerByAPI(s.hold(renew, dearer), `{"total": "accept"}`).is(200, renew, extend).lacks(give, pay)
	s.api(get, "/skills/"+extend, "").is(200, `"rev":2`, `"state":"probation"`, `"value":"59.00"`)

	for _, format := range []packs.Syntax{packs.JSON, packs.YAML} {
		t.Run(string(format), func(t *testing.T) {
			file := s.api(get, "/packs/"+made.find(`"pack_id":"(\w+)"`)+"/export?format="+string(format), "").body
			other := newSite(t)
			id := other.payingSkill("Extend")
			other.hold(id, dearer)
			other.api(post, "/packs/import", file).is(201, `"added":1`, `"notices":[]`, id)
			other.api(post, "/packs/import", file).is(200, `"added":0`, `"merged":1`)
			other.api(get, "/skills/"+id, "").is(200, `"rev":2`, `"value":"59.00"`)
		})
	}
}

func TestASensitiveValueInAContractCorrectionIsNotStored(t *testing.T) {
	s := newSite(t)
	s.api(post, "/corrections", `{"host": "`+shop+`", "fields": {"card": "accept"}, "write": {"method": "POST", "path": "/pay"},
		"corrected_terms": [{"field": "card", "origin": "fixed", "value": "4111 1111 1111 1111"}]}`).is(201, `"other"`, "a card number").lacks("4111")
}

func TestASkillsPageShowsItsRequestsAndABuilderChangesThem(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/skills/" + s.payingSkill("Renew")
	form := page + "/steps/1/requests/0"
	s.get(page).is(200, "POST /suggest", "Read", "An input", "“49.00”", "Any token", form).lacks("has yet to learn")
	s.as("vic", auth.Viewer).get(page).is(200, "“49.00”").lacks(form)
	s.get("/skills/"+s.record(`Refund order "1042"`, refundLog)).is(200, "has yet to learn")
	s.get(page + "/steps/1/requests/1").is(404)
	s.get(form).is(200, "Rule for tag", "Housekeeping").lacks("Back to as taught")

	save := func(rev string, fields url.Values) reply {
		fields.Set("rev", rev)
		return s.submit(page, form, fields)
	}
	save("1", url.Values{"class": {"write"}, "value1": {"unused"}}).leadsTo(page)
	s.get(page).is(200, "Nothing was changed")
	save("1", url.Values{"rule1": {"fixed"}, "value1": {"{{slot:1}}"}}).is(422, "Value of total must be plain text")
	save("1", url.Values{"rule0": {"vary"}, "rule1": {"fixed"}, "value1": {"50.00"}}).is(422, "tag carries", `name="confirm"`, `value="50.00"`)
	save("1", url.Values{"rule1": {"fixed"}, "value1": {"50.00"}}).leadsTo(page)
	save("1", url.Values{"rule1": {"vary"}}).is(409, "since moved to revision 2")
	s.get(form).is(200, "Back to as taught")
	save("2", url.Values{"rule1": {"taught"}, "class": {"draft"}, "confirm": {"true"}}).leadsTo(page)
	s.get(page).is(200, "POST /pay is a write", "POST /pay is a draft", "Class set by a person", "Roll back to revision 2").lacks("As taught")
}

func TestARequestIsChangedByTheAPI(t *testing.T) {
	s := newSite(t)
	path := "/skills/" + s.payingSkill("Renew") + "/requests"
	s.api(post, path, `{"rev": 1, "step": 1, "request": 0, "class": "read"}`).is(422, `"field":"confirm"`, "no longer count as a write")
	s.api(post, path, `{"rev": 1, "step": 1, "request": 0, "fields": [{"field": "tip", "rule": "vary"}]}`).is(422, `"field":"fields[0].field"`)
	s.api(post, path, `{"rev": 1, "step": 1, "request": 0, "fields": [{"field": "payer", "rule": "fixed", "value": "4111 1111 1111 1111"}]}`).
		is(200, `"rev":2`, "kept only as a hash").lacks("4111 1111")
	s.api(post, path, `{"rev": 2, "step": 0, "request": 0, "class": "write"}`).is(200, `"rev":3`, "POST /suggest is a write")
}

func TestANameInAContractOrADifferenceIsErased(t *testing.T) {
	s := newSite(t)
	ctx, id := dbtest.Context(t), s.payingSkill("Renew")
	page := s.hold(id, otherPayer)
	s.answerByAPI(page, `{"payer": "accept"}`).is(200, `"rev":2`)
	eraser := erasure.New(s.DB, s.Runner, s.Batches)
	must(eraser.Erase(ctx, erasure.Request{Value: "Olaf Nyberg"}))
	s.api(get, page, "").is(404)
	must(eraser.Erase(ctx, erasure.Request{Value: "Edda Qvist"}))
	s.api(get, "/skills/"+id+"/revisions", "").is(200, `"value":"49.00"`).lacks("Olaf", "Edda")
	s.api(get, "/skills/"+id, "").is(200, `"rev":2`, `"value":"49.00"`)
	if left := must(s.Packs.Corrections(ctx, db.CorrectionFilter{})).Items; len(left) > 0 {
		t.Errorf("%+v", left)
	}
}

func TestTheCopilotIsToldOfAHeldWrite(t *testing.T) {
	s := newSite(t)
	runID := strings.TrimPrefix(s.hold(s.payingSkill("Renew"), dearer), "/runs/")
	explained := s.openAnswer(post, "/chats/explain", `{"run_id": "`+runID+`"}`).ends("done")
	s.api(get, "/chats/"+explained.chat(), "").is(200, "the page would have sent", "59")
}
