package web

import (
	"fmt"
	"html"
	"net/url"
	"strings"
	"testing"

	"rote/db"
	"rote/db/dbtest"
	"rote/internal/model/host"
	"rote/internal/model/run"
	"rote/internal/platform/llm/llmtest"
)

func TestEmptyScreensSayWhatToDo(t *testing.T) {
	s := newSite(t).signedIn()
	for path, want := range map[string]string{
		"/": "Refund order &#34;1002&#34;", "/skills": "No skills yet", "/hosts": "No hosts yet", "/runs": "No runs yet",
		"/runs?q=none": "Nothing matches", "/settings": "No model is set", "/practice/orders": "Practice Shop",
	} {
		s.get(path).is(200, want)
	}
}

func TestTaskBoxKeepsWhatWasTyped(t *testing.T) {
	s := newSite(t).signedIn()
	for _, c := range []struct{ field, value, want string }{
		{"task", " ", "Task is empty"},
		{"url", "shop.test", "Address must begin with http://"},
		{"steps", `[{"action": "back"}, {"action": "click"}]`, "Step 2: target is missing"},
		{"steps", "[\r\n{\"action\": \"back\"},\r\n]", "line 2, column 19"},
		{"sign_in", "a b", "Saved sign-in must be"},
		{"fallback", "luck", "Fallback must be"},
	} {
		form := url.Values{"task": {"Look <here>"}, "url": {"http://shop.test/"}}
		form.Set(c.field, c.value)
		s.submit("/", "/runs", form).is(422, c.want, html.EscapeString(form.Get("task")), html.EscapeString(form.Get("steps")), "<html")
		s.submit("/", "/runs", form, "HX-Request", "true").is(422, c.want, `id="run-form"`).lacks("<html")
	}
}

func TestThePracticeButtonQueuesADemonstration(t *testing.T) {
	s := newSite(t).signedIn()
	started := s.submit("/", "/demonstration", url.Values{"order": {"1002"}}).is(303)
	s.api("GET", started.header.Get("Location"), "").is(200, `"via":"demonstration"`, `"host":"practice.rote.test"`, `"by":"ada"`)
}

func TestADoubleSubmitMakesOneRun(t *testing.T) {
	s := newSite(t).signedIn()
	form := url.Values{"task": {"Look"}, "url": {"http://practice.rote.test/"}, "once": {s.get("/").find(`name="once" value="(\w+)"`)}}
	page := s.submit("/", "/runs", form).is(303).header.Get("Location")
	s.submit("/", "/runs", form, "HX-Request", "true").has("HX-Redirect", page)
	form.Set("task", "Look again")
	s.submit("/", "/runs", form).is(303)
	if runs := must(s.DB.Runs.List(dbtest.Context(t), db.RunFilter{})).Items; len(runs) != 2 {
		t.Errorf("two forms made %d runs", len(runs))
	}
}

func TestHomeShowsFiguresAndConcerns(t *testing.T) {
	s := newSite(t).signedIn()
	s.endRun(s.addRun(shop, "Export"), run.Succeeded)
	s.api("POST", "/skills/"+s.record(`Refund order "1042"`, refundLog)+"/replays", `{"rev": 1, "ok": false}`)
	s.get("/?days=30").is(200, "Last 30 days", "100%", "4.2 s", "1 of 1 run replayed", "Quarantine").lacks("Demonstrate a task")
}

func TestHomeListsASkillThatThrashesUntilItIsReplayed(t *testing.T) {
	s := newSite(t).signedIn()
	var id string
	for _, selector := range []string{"#a", "#b", "#c"} {
		s.get("/").lacks("Learned 3 times")
		id = s.record("Export", `[{"tool": "BrowserClick", "input": {"selector": "`+selector+`"}}]`)
	}
	s.get("/").is(200, "Learned 3 times and replayed 0 times")
	for range 2 {
		s.api("POST", "/skills/"+id+"/replays", `{"rev": 3, "ok": true}`)
	}
	s.get("/").lacks("Learned 3 times")
}

func TestSkillPage(t *testing.T) {
	s := newSite(t).signedIn()
	s.record(`Refund order "1042"`, refundLog)
	page := "/skills/" + s.record(`Refund order "1042"`, strings.Replace(refundLog, "#refund", "#<pay>", 1))
	s.get(page).is(200, `<span class="chip">‹Order›</span>`, "Probation", `aria-label="Removed"`, "#&lt;pay&gt;", `name="inputs.order"`)

	s.submit(page, page+"/wordings", url.Values{"task": {"Pay back"}}).is(422, "Wording has 0 quoted values", ">Pay back<")
	s.submit(page, page+"/runs", url.Values{"inputs.order": {strings.Repeat("x", 100_001)}}).is(422, "Order is longer than 100000")
	s.submit(page, page+"/runs", url.Values{"inputs.order": {"7"}, "url": {"http://other.test/"}}).is(422, "Address must be on")

	s.submit(page, page+"/deprecate", url.Values{}).leadsTo(page)
	s.get(page).is(200, "The skill is deprecated.", "Revision 2 · ada").lacks(`name="inputs.order"`)
	s.get(page).lacks("The skill is deprecated.")
	s.get("/skills?state=deprecated").is(200, page)
	s.submit(page, page+"/restore", url.Values{}).leadsTo(page)
	s.api("POST", page+"/replays", `{"rev": 2, "ok": false}`)
	s.submit(page, page+"/release", url.Values{}).leadsTo(page)
	s.get(page).is(200, "Probation", `name="inputs.order"`)
}

func TestSkillFormPhrasesTheTask(t *testing.T) {
	s := newSite(t).signedIn()
	page := "/skills/" + s.record(`Refund order "1042"`, refundLog)
	started := s.submit(page, page+"/runs", url.Values{"inputs.order": {`12" pipe`}, "url": {"http://" + shop + "/"}}).is(303)
	s.get(started.header.Get("Location")).is(200, "Refund order “12&#34; pipe”")
}

func TestMemoryOnlySkillOffersAWayOut(t *testing.T) {
	s := newSite(t).signedIn()
	id := s.record("Sign in", `[{"tool": "BrowserType", "input": {"selector": "#password", "text": "quincetree"}}]`)
	s.get("/skills/"+id).is(200, "memory-only", "An input.", "A named secret.").lacks("quincetree")
}

func TestListsArePagedWithTheirFilters(t *testing.T) {
	s := newSite(t).signedIn()
	for i := range 26 {
		s.addRun(shop, fmt.Sprintf(`Refund order "n%d"`, i))
	}
	s.addRun("other.test", "Refund all")
	first := s.get("/runs?q=refund&host="+shop).is(200, "n25").lacks("n0&", "Refund all", "First page")
	s.get(html.UnescapeString(first.find(`rel="next" href="([^"]+)"`))).is(200, "n0&", "First page").lacks("n25&", "Next page")
}

func TestHostPage(t *testing.T) {
	s := newSite(t).signedIn()
	s.record(`Refund order "1042"`, refundLog)
	check(s.DB.SignIns.Save(dbtest.Context(t), shop, "main", []byte("quincetree"), host.Renewal{}))
	const page = "/hosts/" + shop

	s.submit(page, page+"/secrets", url.Values{"name": {"a b"}, "value": {"quincetree"}}).is(422, "Name must be", `value="a b"`).lacks("quincetree")
	s.submit(page, page+"/secrets", url.Values{"name": {"pin"}, "value": {"quincetree"}}).leadsTo(page)
	s.submit(page, page+"/secrets", url.Values{"name": {"key"}, "variable": {"ROTE_SECRET_KEY"}}).leadsTo(page)
	s.submit(page, page+"/identity-providers", url.Values{"identity_providers": {"a.test, B.test\r\n"}}).leadsTo(page)
	s.get(page).is(200, "{{secret:pin}}", "variable ROTE_SECRET_KEY", "a.test\nb.test", "2 named secrets", "1 saved sign-in").lacks("quincetree")

	s.submit(page, page+"/secrets/pin/delete", url.Values{}).leadsTo(page)
	s.submit(page, page+"/sign-ins/main/clear", url.Values{}).leadsTo(page)
	s.submit(page, page+"/forget", url.Values{"confirm": {"shop.test"}}).is(422, "Confirmation must be", "1 skill", "1 named secret", "0 saved sign-ins")
	s.submit(page, page+"/forget", url.Values{"confirm": {shop}}).leadsTo("/hosts")
	s.get("/hosts").is(200, "with 1 skill", "No hosts yet")
}

func TestATokenIsShownOnce(t *testing.T) {
	s := newSite(t).signedIn()
	token := s.submit("/settings", "/settings/tokens", url.Values{"name": {"laptop"}}).is(200).find(`<code>(rote_\w+)<`)
	s.api("GET", "/runs", "", "Authorization", "bearer "+token).is(200)
	revoke := s.get("/settings/tokens").is(200, "laptop").lacks(token, adminToken).find(`action="([^"]+/revoke)"`)
	s.submit("/settings", revoke, url.Values{}).leadsTo("/settings/tokens")
	s.api("GET", "/runs", "", "Authorization", "Bearer "+token).is(401, "revoked")
}

func TestModelTest(t *testing.T) {
	replies := []llmtest.Reply{{Calls: []llmtest.Call{{Name: "ping", Arguments: "{}"}}}, {Text: "Hello"}, {Status: 401, Text: "no"}}
	model := llmtest.New(t, func(request llmtest.Request) llmtest.Reply { return replies[request.Number-1] })
	s := newSite(t, func(d *Deps) { d.Model = model.Client() }).signedIn()
	s.get("/").is(200, `name="fallback"`)
	for _, want := range []string{"The model works", "called no tool", "The test failed"} {
		s.submit("/settings", "/settings/model-test", url.Values{}).is(200, "scripted", want)
	}
}
