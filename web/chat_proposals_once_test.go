package web

import (
	"errors"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/assist/copilot"
	"rote/internal/automate/packs"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/platform/llm/llmtest"
)

const addsAResponse = "responses:\n  utter_where:\n    - text: Where?\n"

func domainChange(old, replacement string) llmtest.Reply {
	return toolCall("propose_file_change", `{"path": "domain.yml", "edits": [`+jsonText(chat.FileEdit{Old: old, New: replacement})+`]}`)
}

// proposingAlways is a model that makes the same proposals in every answer.
func proposingAlways(calls ...llmtest.Reply) func(llmtest.Request) llmtest.Reply {
	replies := slices.Concat(calls, []llmtest.Reply{{Text: "Try this."}})
	return func(r llmtest.Request) llmtest.Reply { return replies[(r.Number-1)%len(replies)] }
}

func TestAnAddedLineIsAddedOnce(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, proposingAlways(domainChange("responses:\n", addsAResponse)))
	assistant, _ := s.signedIn().parcelAssistant()
	asks := func() string {
		return s.chatForm("/chats/explain", url.Values{"assistant": {assistant.ID}, "content": {trainingLog}})
	}
	chats := []string{asks(), asks(), asks()}
	// The release stored no hash of the file.
	id := strings.TrimPrefix(chats[2], "/chats/")
	stored := must(s.DB.Chats.Proposals(t.Context(), id))[0]
	must(s.DB.Chats.MoveProposal(t.Context(), chat.Proposal{
		ID: stored.ID, MessageID: stored.MessageID, State: stored.State, Kind: stored.Kind, Title: stored.Title, Diff: stored.Diff,
		AssistantID: stored.AssistantID, Path: stored.Path, Edits: stored.Edits,
	}, chat.ProposalOpen))

	var proposals []string
	for _, chat := range chats {
		proposals = append(proposals, s.get(chat).find(applyForm))
	}
	var presses sync.WaitGroup
	for i := range 4 {
		presses.Go(func() { s.submit("/chats", proposals[i%2]+"/apply", url.Values{}) })
	}
	presses.Wait()
	if pages := s.get(chats[0]).body + s.get(chats[1]).body; strings.Count(pages, "Applied") != 1 || strings.Count(pages, "Outdated") != 1 {
		t.Errorf("%d cards say Applied, and %d Outdated", strings.Count(pages, "Applied"), strings.Count(pages, "Outdated"))
	}
	s.submit("/chats", proposals[2]+"/apply", url.Values{}).is(http.StatusConflict, "has this change already")
	s.submit("/chats", proposals[2]+"/apply", url.Values{}, "HX-Request", "true").is(http.StatusOK, "Outdated", "has this change already")
	s.get(asks()).is(http.StatusOK).lacks("/apply")
	if got := must(s.Assistants.File(t.Context(), assistant.ID, "domain.yml")).Content; strings.Count(got, "utter_where") != 1 {
		t.Errorf("the file is %q", got)
	}
}

func TestTwoChangesOfOneAnswerToOneFileBothApply(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, proposingAlways(domainChange("responses:\n", addsAResponse), domainChange("intents:\n", "intents:\n  - wave\n")))
	assistant, _ := s.signedIn().parcelAssistant()
	chat := s.chatForm("/chats/explain", url.Values{"assistant": {assistant.ID}, "content": {trainingLog}})
	for _, form := range regexp.MustCompile(applyForm).FindAllStringSubmatch(s.get(chat).body, -1) {
		s.submit(chat, form[1]+"/apply", url.Values{}).is(http.StatusSeeOther)
	}
	holdsAll(t, must(s.Assistants.File(t.Context(), assistant.ID, "domain.yml")).Content, "utter_where", "- wave")
}

func TestAnOutdatedCorrectionChangesNothingAndSaysWhy(t *testing.T) {
	s := newScriptedChatSite(t, copilot.Settings{}, proposingAlways(toolCall("propose_correction", `{"corrected_target": {"role": "button", "name": "Pay back"}}`)))
	failed := s.renamedRefund()
	skill := "/skills/" + failed.Skill.ID
	chat := s.signedIn().chatForm("/chats/explain", url.Values{"run": {failed.ID}})
	proposal := s.get(chat).find(applyForm)
	s.record(`Refund order "1042"`, strings.Replace(refundLog, "#refund", "#repay", 1))

	s.submit(chat, proposal+"/apply", url.Values{}).is(http.StatusConflict, "Step 2 of the skill has changed")
	s.get(chat).is(http.StatusOK, "Outdated", "Step 2 of the skill has changed").lacks("Applied", "/apply")
	s.api(get, skill, "").is(http.StatusOK, `"rev":2`).lacks("Pay back")
	s.api(get, "/corrections", "").is(http.StatusOK).lacks("Pay back")
	s.submit(chat, proposal+"/dismiss", url.Values{}).is(http.StatusSeeOther)
}

func TestTheAPISaysThatAProposalIsOutdated(t *testing.T) {
	var skillID string
	s := newScriptedChatSite(t, copilot.Settings{}, func(r llmtest.Request) llmtest.Reply {
		return proposingAlways(toolCall("propose_deprecation", `{"skill_id": "`+skillID+`"}`))(r)
	})
	skillID = s.renamedRefund().Skill.ID
	chat := "/chats/" + s.api(post, "/chats", `{}`).id()
	s.openAnswer(post, chat+"/messages", textMessage("Retire it")).ends("done")
	s.api(get, chat, "").is(http.StatusOK, `"state":"open"`)
	must(s.Library.Deprecate(dbtest.Context(t), skillID, "", "ada"))
	s.api(get, chat, "").is(http.StatusOK, `"state":"outdated"`, `"outdated":"The skill is deprecated`)
}

func TestACorrectionThatFailsHalfWayLeavesNothing(t *testing.T) {
	s := newSite(t)
	failed := s.renamedRefund()
	capture := packs.Capture{Fix: correction.Fix{CorrectedTarget: &failed.Failure.Candidates[0].Target}, Origin: packs.FromCopilot}
	fix := must(s.Packs.ForUnchangedStep(dbtest.Context(t), must(s.Packs.InRun(dbtest.Context(t), capture, failed, nil))))
	broken := errors.New("the proposal's state cannot be stored")
	if err := s.Packs.CaptureAndRevise(dbtest.Context(t), fix, func(*db.Queries, packs.Captured) error { return broken }); !errors.Is(err, broken) {
		t.Fatalf("got %v", err)
	}
	s.api(get, "/skills/"+failed.Skill.ID, "").is(http.StatusOK, `"rev":1`).lacks("Pay back")
	s.api(get, "/corrections", "").is(http.StatusOK).lacks("Pay back")
}
