package web

import (
	"net/http"
	"testing"

	"rote/db/dbtest"
	"rote/internal/model/run"
)

func TestNobodyApprovesForADeprecatedSkillUnwarned(t *testing.T) {
	s := newSite(t).signedIn()
	skillID := s.record(`Refund order "1042"`, refundLog)
	waiting := func() string {
		id := s.addRun(shop, `Refund order "7"`).ID
		check(s.DB.Scenes.SetSkill(dbtest.Context(t), id, run.SkillRef{ID: skillID, Rev: 1, State: "probation"}))
		s.showWrite(id, 1, "Refund it")
		s.api(get, "/runs/"+id+"/scene", "").is(http.StatusOK, `"skill_deprecated":false`)
		return "/runs/" + id
	}
	looked, unseen, stopped, watched := waiting(), waiting(), waiting(), waiting()
	page := s.openStream(watched + "/coach")
	must(s.Library.Deprecate(dbtest.Context(t), skillID, "", "ada"))
	const approve = `{"turn": 1, "move": "approve"}`

	page.goesOnTo("This skill has been deprecated")
	s.api(get, looked+"/scene", "").is(http.StatusOK, `"skill_deprecated":true`)
	s.api(post, looked+"/moves", approve).is(http.StatusOK)

	s.api(post, unseen+"/moves", approve).is(http.StatusConflict, "has been deprecated")
	s.api(post, unseen+"/moves", approve).is(http.StatusOK)

	s.api(post, stopped+"/moves", `{"turn": 1, "move": "stop"}`).is(http.StatusOK)
}
