package e2e

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/model/run"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
	"rote/internal/practice"
)

// awkward is long, has no break in places, and runs both ways.
const awkward = "注文を返金して顧客に確認メールを送信する استرداد الطلب Rückerstattungsbestätigungsbenachrichtigungsvorlagenverwaltung"

// furnished is an install that has one of everything.
type furnished struct {
	// ids are by the word that comes before each in a path.
	ids map[string]string
	// paths are for the routes that need more than ids.
	paths map[string]string
	// otherStates are screens that look quite different with other data.
	otherStates []string
	invitation  string
}

var routeParameter = regexp.MustCompile(`([\w-]+)/:\w+`)

func (f furnished) path(route string) string {
	return cmp.Or(f.paths[route], routeParameter.ReplaceAllStringFunc(route, func(part string) string {
		word, _, _ := strings.Cut(part, "/")
		return word + "/" + cmp.Or(f.ids[word], "unfurnished")
	}))
}

func startWithACopilot(t *testing.T) *Rote {
	model := llmtest.New(t, func(r llmtest.Request) llmtest.Reply {
		if r.Last().Role == llm.RoleTool {
			return llmtest.Reply{Text: "Apply the card below."}
		}
		return llmtest.Reply{Text: "The button was **renamed** [1].\n\n| Was | Is |\n|---|---|\n| Refund | " + awkward + " |\n\n```yaml\nname: refund # a comment\n```\n", Calls: []llmtest.Call{
			{Name: "propose_correction", Arguments: `{"corrected_target": {"role": "button", "name": "Send money back"}, "reason": "It does the same job."}`},
		}}
	})
	return Start(t, func(c *app.Config) { c.Model = llm.Config{BaseURL: model.URL, Model: "scripted"} })
}

func furnish(t *testing.T, rote *Rote, p *person) furnished {
	// send posts a body as it is, and returns the first value in the reply that has a name.
	send := func(method, path, body, name string) string {
		t.Helper()
		request := Must(http.NewRequestWithContext(t.Context(), method, rote.URL+"/api/v1"+path, strings.NewReader(body)))
		request.Header.Set("Authorization", "Bearer "+Token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		reply := Must(io.ReadAll(response.Body))
		found := regexp.MustCompile(`"` + name + `":"?([^",]+)`).FindSubmatch(reply)
		if response.StatusCode/100 != 2 || found == nil {
			t.Fatalf("%s %s answered %d with no %s: %s", method, path, response.StatusCode, name, reply)
		}
		return string(found[1])
	}
	add := func(path, body string) string { t.Helper(); return send(http.MethodPost, path, body, "id") }
	first := func(path string) string { t.Helper(); return send(http.MethodGet, path, "", "id") }
	quoted := string(Must(json.Marshal(awkward)))

	p.opens("/")
	p.presses("Demonstrate a task")
	p.sees("Succeeded")
	replayed := rote.Succeed(t, run.Request{Task: `Refund order "1003"`, Host: practice.Host})
	rote.App.Practice.SetRedesigned(true)
	failed := rote.Fail(t, run.Request{Task: `Refund order "1004"`, Host: practice.Host, StepTimeoutMS: 500}, run.TargetNotFound)
	p.opens("/runs/" + failed.ID)
	p.sees(lastChange)
	p.presses("Ask the copilot")
	p.sees("Apply the card below.", "tokens in")
	evidence := Must(chromedp.Run(p.ctx, chromedp.Evaluate[string](`document.querySelector('a[href$="/evidence"]').pathname`)))

	ids := map[string]string{"hosts": practice.Host, "runs": failed.ID, "skills": replayed.Skill.ID, "chats": strings.Split(evidence, "/")[2], "manual": "skills", "people": "grace"}
	add("/skills", `{"host": "back-office.eu-west-1.a-long-name.example.com:8443", "task": `+quoted+`, "action_log": [{"tool": "BrowserClick", "input": {"selector": "#refund"}}]}`)
	ids["packs"] = add("/packs", `{"name": "Redesign", "description": `+quoted+`, "tags": ["checkout"]}`)
	ids["corrections"] = add("/corrections", `{"pack_id": "`+ids["packs"]+`", "host": "`+practice.Host+`", "action_type": "click",
		"original_target": {"role": "button", "name": "Refund"}, "corrected_target": {"role": "button", "name": "Send money back"}}`)
	corrected := rote.Succeed(t, run.Request{Task: `Refund order "1005"`, Host: practice.Host, StepTimeoutMS: 500})

	draft := add("/batches?name=draft.csv&skill="+ids["skills"], "Order;Reason\n1020;"+awkward+"\n;None\n")
	ids["batches"] = add("/batches?name=refunds.csv&skill="+ids["skills"], "Order;Reason\n1010;"+awkward+"\n;None\n")
	add("/batches/"+ids["batches"]+"/start?wait=120", "")

	var project bytes.Buffer
	archive := zip.NewWriter(&project)
	Must(io.WriteString(Must(archive.Create("domain.yml")), "# "+awkward+"\nintents: [greet]\nsession_config: {carry_over: true, minutes: 60}\n"))
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	ids["assistants"] = add("/assistants", `{"name": "default"}`)
	send(http.MethodPost, "/files", project.String(), "files")
	ids["logs"] = add("/logs?name=train.log", "INFO starting\nERROR "+awkward)
	send(http.MethodPost, "/docs?name=returns.md", "# Returns\n\n"+awkward, "documents")
	ids["documents"] = first("/docs")
	ids["conversations"] = add("/trackers", `{"sender_id": "sam", "events": [{"event": "user", "timestamp": 1, "text": `+quoted+`},
		{"event": "slot", "timestamp": 2, "name": "city", "value": "Graz"}, {"event": "action", "timestamp": 3, "name": "action_default_fallback"},
		{"event": "bot", "timestamp": 4, "text": "Sorry?"}]}`)
	ids["webhooks"] = add("/webhooks", `{"name": "Pager", "url": "`+NewSite(t, nil).URL+`", "events": ["run.failed"]}`)
	ids["deliveries"] = add("/webhooks/"+ids["webhooks"]+"/test", "")
	invitation := send(http.MethodPost, "/people", `{"name": "grace", "role": "builder"}`, "url")
	taught := add("/runs", `{"task": "Look up \"1006\"", "url": "`+practice.URL+`orders", "teach": true}`)

	held := heldRenewal(t, rote)
	paying := add("/skills/import", `{"format": "rote.library", "version": 1, "skills": [{"host": "shop.example.com", "task": "Pay", "steps": [
		{"action": "click", "target": {"css": "#pay"}, "effect": {"edition": 1, "writes": [{"method": "POST", "path": {"pattern": "/pay"},
			"contract": {"terms": [{"field": `+quoted+`, "origin": "fixed", "value": `+quoted+`}, {"field": "id", "origin": "record"}]}}]}}]}]}`)

	return furnished{
		ids: ids, invitation: strings.TrimPrefix(invitation, rote.URL),
		paths: map[string]string{
			"/runs/:id/coach":                     "/runs/" + taught + "/coach",
			"/assistants/:id/file":                "/assistants/" + ids["assistants"] + "/file?path=domain.yml",
			"/chats/:id/answers/:answer/evidence": evidence,

			"/skills/:id/steps/:step/requests/:request": "/skills/" + paying + "/steps/0/requests/0",
		},
		otherStates: []string{
			"/runs/" + corrected.ID, "/runs/" + taught, "/batches/" + draft, "/batches/new?skill=" + ids["skills"], "/manual?q=replay", "/skills?q=nothing",
			"/skills/" + paying, "/runs/" + held.ID,
		},
	}
}
