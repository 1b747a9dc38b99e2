package evidence

import (
	"strings"
	"testing"

	"rote/internal/engine/observed"
	"rote/internal/model/skill"
	"rote/internal/platform/secret"
)

func TestALinkThatWritesAndGetsNoAnswerMayHaveLanded(t *testing.T) {
	link := observed.Request{
		Request: skill.Request{Method: "GET", URL: "https://shop.test/delete?id=4"}, Kind: observed.Document, Top: true,
		Permit: observed.Write, Ended: true, Error: "net::ERR_FAILED",
	}
	if got := outcome(checkWrite(link)); got != "write_unanswered" {
		t.Errorf("as a write, it ends as %s", got)
	}
	link.Permit = observed.Pass
	j := judgeFor("Kim")
	if got := outcome(j.checkLoad(click(j, nil), &Observation{}, link)); got != "site_unreachable" {
		t.Errorf("as a read, it ends as %s", got)
	}
}

func TestNoSecretIsLearnedWithTheNameOfAnAnswersField(t *testing.T) {
	j, masker := judgeFor("Kim"), &secret.Masker{}
	masker.Add("plum.orchard", secret.Hidden)
	j.Blanker.Hiding(nil, masker)
	if name := j.fieldName("keys.valid for plum.orchard"); strings.Contains(name, "plum") {
		t.Error(name)
	}
}
