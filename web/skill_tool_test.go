package web

import (
	"encoding/json"
	"html"
	"net/url"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/model/host"
)

func TestASkillsToolIsOfferedChangedAndWithdrawn(t *testing.T) {
	s := newSite(t)
	id := s.record(`Refund order "1042"`, refundLog)
	tool, other := "/skills/"+id+"/tool", "/skills/"+s.record(`Void order "1042"`, refundLog)+"/tool"
	s.api("GET", tool, "").is(404, "not offered")
	s.api("PUT", tool, `{"name": " refund ", "description": "Pays a quince back"}`).is(200, `{"name":"refund","description":"Pays a quince back"}`)
	s.api("PUT", tool, `{"name": "refund"}`).is(200)
	s.api("GET", tool, "").is(200, `{"name":"refund"}`)
	for body, why := range map[string]string{
		`{}`:                       "name: is empty",
		`{"name": "REFUND"}`:       "name: is taken",
		`{"name": "Run_Task"}`:     "Rote's own tools",
		`{"name": "void order"}`:   "name: must begin with a letter",
		`{"name": "a", "nam": ""}`: "nam",
		`{"name": "` + strings.Repeat("a", 65) + `"}`:                       "longer than 64",
		`{"name": "a", "description": "` + strings.Repeat("é", 1001) + `"}`: "description: is longer",
		`{"name": "a", "description": "Pay with 4111 1111 1111 1111"}`:      "description: seems to hold",
	} {
		s.api("PUT", other, body).is(422, why)
	}
	s.api("PUT", "/skills/none/tool", `{"name": "a"}`).is(404)
	s.api("DELETE", "/skills/none/tool", "").is(404)

	s.api("DELETE", "/skills/"+id, "").is(200)
	s.api("PUT", tool, `{"name": "again"}`).is(409, "deprecated")
	s.api("DELETE", tool, "").is(204)
	s.api("DELETE", tool, "").is(204)
	s.api("PUT", other, `{"name": "refund"}`).is(200)
	s.api("GET", "/audit", "").is(200, "Offer skill as a tool", "Withdraw skill's tool").lacks("quince")
}

func TestAToolFollowsItsHost(t *testing.T) {
	s := newSite(t)
	tool := "/skills/" + s.record(`Refund order "1042"`, refundLog) + "/tool"
	s.api("PUT", tool, `{"name": "refund"}`).is(200)
	check(s.Hosts.SetAccess(dbtest.Context(t), shop, host.Access{Restricted: true}))
	outsider := s.as("bob", auth.Builder).bearer("outsider")
	s.api("GET", tool, "", outsider...).is(404)
	s.api("PUT", tool, `{"name": "mine"}`, outsider...).is(404)
	s.api("DELETE", tool, "", outsider...).is(404)
	s.api("GET", tool, "").is(200, "refund")

	s.api("DELETE", "/hosts/"+shop, "").is(200)
	s.api("PUT", "/skills/"+s.record(`Void order "1042"`, refundLog)+"/tool", `{"name": "refund"}`).is(200)
}

func TestASkillsPageOffersAndWithdrawsItsTool(t *testing.T) {
	s := newSite(t)
	page := "/skills/" + s.record(`Refund order "1042"`, refundLog)
	ada, vi := s.as("ada", auth.Builder), s.as("vi", auth.Viewer)
	shown := ada.get(page).is(200, "Offer it as a tool", `value="refund_order"`)
	for label, want := range map[string]string{"Over HTTP": `"url": "` + s.url + `/mcp"`, "stdio": `"ROTE_URL": "` + s.url + `"`} {
		settings := html.UnescapeString(shown.find(`(?s)` + label + `.*?<code>(.*?)</code>`))
		if !json.Valid([]byte(settings)) || !strings.Contains(settings, want) {
			t.Errorf("%s: got %s", label, settings)
		}
	}
	ada.submit(page, page+"/tool", url.Values{"name": {"get_run"}, "description": {"Pays back"}}).is(422, "own tools", "Pays back")
	ada.submit(page, page+"/tool", url.Values{"name": {"refund"}, "description": {"Pays <b>back"}}).leadsTo(page)
	vi.get(page).is(200, "<code>refund</code>, a tool that may write", "Pays &lt;b&gt;back").lacks("Withdraw", "Save tool")

	s.api("DELETE", page, "").is(200)
	ada.get(page).is(200, "not offered while the skill is deprecated").lacks("Save tool")
	for range 2 {
		ada.submit(page, page+"/tool/withdraw", url.Values{}).leadsTo(page)
	}
	ada.get(page).is(200).lacks("For assistants")
}
