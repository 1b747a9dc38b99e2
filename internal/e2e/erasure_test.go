package e2e

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rote/internal/admin/erasure"
	. "rote/internal/e2e/rig"
	"rote/internal/model/batch"
	"rote/internal/model/chat"
	"rote/internal/model/run"
	"rote/internal/platform/secret"
	"rote/internal/practice"
)

// unsealed returns every row of every table, with each sealed value in clear. It undoes GCM's counter mode by itself,
// so it needs no list of columns, and finds one that is added later.
func unsealed(t *testing.T, rote *Rote) string {
	const nonceEnd, tagSize = 1 + 12, 16
	key := Must(hkdf.Key(sha256.New, Must(base64.StdEncoding.DecodeString(rote.Config.Key)), nil, "rote seal and hash", secret.KeySize))
	return strings.ToLower(regexp.MustCompile(`\\x(?:[0-9a-f]{2})+`).ReplaceAllStringFunc(dump(t, rote.Config.DatabaseURL), func(column string) string {
		raw := Must(hex.DecodeString(column[2:]))
		if len(raw) < nonceEnd+tagSize {
			return string(raw)
		}
		plain := make([]byte, len(raw)-nonceEnd-tagSize)
		cipher.NewCTR(Must(aes.NewCipher(key)), slices.Concat(raw[1:nonceEnd], []byte{0, 0, 0, 2})).XORKeyStream(plain, raw[nonceEnd:len(raw)-tagSize])
		return string(raw) + string(plain)
	}))
}

func wantNoTrace(t *testing.T, database string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if at := strings.Index(database, text); at >= 0 {
			t.Errorf("the database still has %q: %q", text, database[max(at-200, 0):min(at+100, len(database))])
		}
	}
}

// upload sends a file as a request's body, and returns the reply.
func upload(t *testing.T, rote *Rote, path, content string) string {
	t.Helper()
	request := Must(http.NewRequest(http.MethodPost, rote.URL+"/api/v1"+path, strings.NewReader(content)))
	request.Header.Set("Authorization", "Bearer "+Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	reply := string(Must(io.ReadAll(response.Body)))
	if response.StatusCode/100 != 2 {
		t.Fatalf("%s answered %d: %s", path, response.StatusCode, reply)
	}
	return reply
}

func TestNoTraceIsLeftOfAnErasedValueOrAForgottenHost(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	const person, other = "Quillon Marsh", "Quillon Marshall"
	site := NewSite(t, Pages{
		"/":       HTML(form(partField+saveButton) + `<a id=report href=/report download>Report</a><p>Owner: <b id=owner>QUILLON MARSH</b>`),
		"/done":   HTML(`<h1>Thanks</h1><p role=status>Saved in the larchstore.</p>`),
		"/report": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "name\nQuillon Marsh\n") },
	})
	teach := func(task string, request run.Request) run.Run {
		request.Task, request.URL = task, site.URL+"/"
		return rote.Succeed(t, request)
	}
	adds := teach(`Add larchpart "`+person+`"`, run.Request{Steps: Steps(Fill("#part", person), Click("#save")), SaveSignIn: "shop"})
	teach("Get the report", run.Request{Steps: Steps(Click("#report"))})
	read := teach("Read the owner", run.Request{Steps: Steps(Read("#owner", "owner"))})
	site.Change(Pages{"/done": HTML(`<h1>Thanks</h1><p>Checked by Quillon Marsh</p><p role=status>Saved in the larchstore.</p>`)})
	teach("Add the usual", run.Request{Steps: Steps(Fill("#part", person), Click("#save"))})
	site.Change(Pages{"/done": HTML(`<p role=status>Saved in the larchstore.</p>`)})
	b := Call[batch.Batch](t, rote.Client, http.MethodGet, "/batches/"+regexp.MustCompile(`"id":"(\w+)"`).FindStringSubmatch(
		upload(t, rote, "/batches?name=parts.csv&header=1&skill="+adds.Skill.ID, "part\n"+person+"\n"+other+"\n"))[1], nil)
	Call[batch.Batch](t, rote.Client, http.MethodPost, "/batches/"+b.ID+"/start?wait=60", nil)
	setSecret(t, rote, site.Host, "larchkey", "larchsecret")
	Call[args](t, rote.Client, http.MethodPost, "/corrections", args{"host": site.Host, "description": "Ask Quillon Marsh first"})
	Call[args](t, rote.Client, http.MethodPost, "/corrections", args{"host": site.Host, "description": "Mind the larchstore"})
	upload(t, rote, "/trackers", `[{"sender_id": "one", "events": [{"event": "user", "timestamp": 1, "text": "I am\nQuillon Marsh"}]},
		{"sender_id": "two", "events": [{"event": "user", "timestamp": 1, "text": "I am Quillon Marshall"}]}]`)
	rote.Succeed(t, run.Request{Task: `Add customer "` + person + `"`, URL: practice.URL + "customers/new", Steps: Steps(
		Fill("[name=name]", person), Fill("[name=city]", "Oslo"), ClickNamed("button", "Save customer"))})
	upload(t, rote, "/logs?name=train.log", "ERROR while greeting quillon marsh\n")
	upload(t, rote, "/docs?name=team.md", "# Team\n\nQuillon Marsh answers on Mondays.\n")
	for _, message := range []args{
		{"content": []args{{"type": "text", "text": "What was read?"}}, "tracker_id": read.ID}, {"content": []args{{"type": "text", "text": "Who is Quillon Marsh?"}}},
	} {
		rote.Do(t, http.MethodPost, "/chats/"+Call[chat.Chat](t, rote.Client, http.MethodPost, "/chats", nil).ID+"/messages", message)
	}
	if before := unsealed(t, rote); !strings.Contains(before, "name\nquillon marsh") || !strings.Contains(before, "larchsecret") {
		t.Fatal("the test cannot read what is sealed")
	}

	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/settings/erasure")
	p.types("Value or sender id", strings.ToUpper(person))
	p.presses("Search")
	p.sees("Runs 6", "Batch rows 1", "Conversations 1", "Chats 2", "Documents 1", "Skills 1")
	p.types("Confirmation", "erase")
	p.presses("Erase for good")
	p.sees("Erased from")
	after := unsealed(t, rote)
	wantNoTrace(t, strings.ReplaceAll(after, "quillon marshall", ""), "quillon marsh", "quillon%20marsh", "quillon+marsh")
	if left := Call[erasure.Traces](t, rote.Client, http.MethodPost, "/erasure/preview", erasure.Request{Value: other}); left.Runs != 1 || left.BatchRows != 1 || left.Conversations != 1 {
		t.Errorf("of another person, there is left %+v", left)
	}
	p.opens("/settings/audit")
	p.sees("Erase a value", "Runs: 6")
	rote.Succeed(t, run.Request{Task: `Add larchpart "nut"`, Host: site.Host})

	Call[args](t, rote.Client, http.MethodDelete, "/hosts/"+site.Host, nil)
	wantNoTrace(t, unsealed(t, rote), site.Host, "larchstore", "larchpart", "larchkey", "larchsecret", "parts.csv", adds.Skill.ID)
	wantNoTrace(t, strings.ToLower(rote.Log.String()), "quillon")
}

func TestThePreviewShowsEachMatchAndErasesOnlyWhatIsTicked(t *testing.T) {
	t.Parallel()
	rote := Start(t)
	conversation := func(sender, text string) {
		upload(t, rote, "/trackers", `[{"sender_id": "`+sender+`", "events": [{"event": "user", "timestamp": 1, "text": "`+text+`"}]}]`)
	}
	conversation("one", "Hello, my name is May and I would like my money back for the kettle that I bought from you last week")
	conversation("two", "Do you deliver in May?")
	upload(t, rote, "/logs?name=server.log", "INFO greeting <b>may</b> with password=madeUp42\n")
	for _, name := range []string{"Complaints of May", "May again"} {
		Call[args](t, rote.Client, http.MethodPost, "/packs", args{"name": name})
	}
	setSecret(t, rote, "may.example.org", "key", "made up")

	p := newPerson(t, rote.URL)
	p.becomesAdmin(rote.App.SetupLink)
	p.opens("/settings/erasure")
	p.types("Value or sender id", "May")
	p.presses("Search")
	p.sees("Conversations 2", "my name is May and I would", "Do you deliver in May?", "greeting <b>may</b>", "Entries of the audit log 1", "Host names 1", "These stay")
	if p.shows("madeUp42") {
		t.Error("the context shows a password")
	}
	p.clicks(`//label[contains(., "Do you deliver")]`)
	p.clicks(`//section[@aria-label="Packs"]//button`)
	p.types("Confirmation", "eras")
	p.presses("Erase for good")
	p.sees("must be the word erase")
	conversation("three", "May here, after the preview")
	p.types("Confirmation", "erase")
	p.presses("Erase for good")
	p.sees("Erased from 3 places. The value is still in 5 places.")

	var left []string
	for _, m := range Call[erasure.Traces](t, rote.Client, http.MethodPost, "/erasure/preview", erasure.Request{Value: "May"}).Matches {
		left = append(left, m.Context.Before+m.Context.Text+m.Context.After)
	}
	if want := []string{"May here, after the preview", "Do you deliver in May?", "May again", "Complaints of May"}; !slices.Equal(left, want) {
		t.Errorf("there is left %q", left)
	}

	p.types("Value or sender id", "May again")
	p.presses("Search")
	p.sees("Packs 1")
	p.clicks(`//label[contains(., "May again")]`)
	p.types("Confirmation", "erase")
	p.presses("Erase for good")
	p.sees("needs at least one ticked match")
	p.clicks(`//label[contains(., "May again")]`)
	Call[args](t, rote.Client, http.MethodPost, "/erasure", erasure.Request{Value: "May again"}) // another admin is quicker
	p.presses("Erase for good")
	p.sees("Nothing was erased.")
}
