package web

import (
	"io"
	"net/url"
	"testing"

	"rote/internal/access/auth"
	"rote/internal/model/skill"
)

var exportLog = []skill.LogEntry{{Tool: "BrowserClick", Input: skill.LogInput{Selector: "#export"}}}

func TestRestrictingAHost(t *testing.T) {
	const page = "/hosts/" + shop
	ada := newSite(t).as("ada", auth.Admin)
	grace, alan := ada.as("grace", auth.Builder), ada.as("alan", auth.Builder)
	graces, alans := grace.bearer("laptop"), alan.bearer("nightly")
	stream := alan.open("GET", "/runs/"+ada.addRun(shop, "Export").ID+"/stream", "")
	defer stream.Body.Close()

	form := url.Values{"restricted": {"true"}, "people": {"grace", "nobody"}, "tokens": {"nightly"}}
	ada.submit(page, page+"/access", form).is(422, "does not exist", `value="grace" checked`)
	alan.get(page).is(200)
	form.Set("people", "grace")
	ada.submit(page, page+"/access", form).leadsTo(page)
	must(io.ReadAll(stream.Body))

	ada.get("/hosts").is(200, "Restricted")
	grace.get(page).is(200, "Restricted").lacks("nightly")
	alan.get(page).is(403, "restricted")
	ada.api("GET", page, "", graces...).is(403, "restricted")
	ada.api("GET", page, "", alans...).is(200)

	// A token that is made again under a named one's name is another token.
	alan.submit("/", alan.get("/settings/tokens").find(`action="([^"]+/revoke)"`), url.Values{}).is(303)
	ada.api("GET", page, "", alan.bearer("nightly")...).is(403)
	ada.api("GET", page+"/access", "").is(200, `{"restricted":true,"people":["grace"],"tokens":[]}`)
	ada.api("PUT", page+"/access", `{"people": ["alan"]}`).is(422, `"field":"restricted"`)
	ada.api("PUT", page+"/access", `{"restricted": false}`).is(200)
	alan.get(page).is(200).lacks("Restricted")
}

func TestOnlyAnAdminBindsASecret(t *testing.T) {
	grace := newSite(t).as("grace", auth.Builder)
	grace.api("PUT", "/hosts/"+shop+"/secrets/pin", `{"variable": "ROTE_SECRET_BANK"}`, grace.bearer("laptop")...).is(403, "only an admin")
	grace.submit("/", "/hosts/"+shop+"/secrets", url.Values{"name": {"pin"}, "file": {"bank"}}).is(403, "Only an admin")
}
