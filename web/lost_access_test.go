package web

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"rote/db/dbtest"
	"rote/internal/access/auth"
	"rote/internal/automate/batches"
)

// openPage is the live stream of a page, as a browser asks for it.
type openPage struct {
	t *testing.T
	*bufio.Reader
}

func (s *site) openStream(page string) openPage {
	response := s.open(get, page+"/stream", "", "Accept", "text/event-stream", "Referer", s.url+page) //nolint:bodyclose // closed with the test
	s.t.Cleanup(func() { response.Body.Close() })
	return openPage{s.t, bufio.NewReader(response.Body)}
}

// endsRefused reads the stream to its end, and checks that its last event is a refusal with some words.
func (p openPage) endsRefused(words ...string) {
	p.t.Helper()
	sent := string(must(io.ReadAll(p)))
	last := sent[max(strings.LastIndex(sent, "event: "), 0):]
	for _, word := range append(words, "event: refused") {
		if !strings.Contains(last, word) {
			p.t.Errorf("the stream's last event lacks %q: %.400s", word, last)
		}
	}
}

func (p openPage) goesOnTo(words string) {
	p.t.Helper()
	for {
		line, err := p.ReadString('\n')
		if err != nil || strings.Contains(line, "event: refused") {
			p.t.Fatalf("the stream ended before %q", words)
		}
		if strings.Contains(line, words) {
			return
		}
	}
}

func TestAnOpenPageSaysThatItHasLostItsAccess(t *testing.T) {
	for name, c := range map[string]struct{ path, change, says string }{
		"a disabled person": {"/people/bea", `{"disabled": true}`, "You have been signed out"},
		"a restricted host": {"/hosts/" + shop + "/access", `{"restricted": true}`, "lost your access"},
	} {
		t.Run(name, func(t *testing.T) {
			ada, ctx := newSite(t).as("ada", auth.Admin), dbtest.Context(t)
			bea := ada.as("bea", auth.Builder)
			batch := must(ada.Batches.Create(ctx, batches.Upload{SkillID: ada.record(`Refund order "1042"`, refundLog), Content: []byte("Order\n1\n")}, "ada"))
			check(ada.Batches.Begin(ctx, batch.ID, "ada"))
			pages := []string{"/runs/" + ada.addRun(shop, "Export").ID, "/batches/" + batch.ID}
			streams := []openPage{bea.openStream(pages[0]), bea.openStream(pages[1])}

			ada.api(http.MethodPut, c.path, c.change).is(http.StatusOK)
			for i, stream := range streams {
				stream.endsRefused(c.says)
				bea.openStream(pages[i]).endsRefused(c.says) // as after a lost connection
			}
		})
	}
}

func TestALoweredRoleEndsOnlyThePagesThatItMayNotSee(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	bea, r := ada.as("bea", auth.Builder), ada.addRun(shop, "Export")
	ada.showWrite(r.ID, 1, "Send it")
	watching, coaching := bea.openStream("/runs/"+r.ID), bea.openStream("/runs/"+r.ID+"/coach")
	watching.goesOnTo("Cancel run")

	ada.api(http.MethodPut, "/people/bea", `{"role": "viewer"}`).is(http.StatusOK)
	coaching.endsRefused("You no longer have access to this page", "has the role viewer")
	watching.goesOnTo("event: snapshot")
	bea.submit("/", "/runs/"+r.ID+"/cancel", url.Values{}, "HX-Request", "true").is(http.StatusForbidden, "has the role viewer")
}

func TestAFormSaysThatItsAccessHasEnded(t *testing.T) {
	ada := newSite(t).as("ada", auth.Admin)
	bea, page := ada.as("bea", auth.Builder), "/runs/"+ada.addRun(shop, "Export").ID
	form := url.Values{"csrf": {bea.get(page).find(`name="csrf" value="(\w+)"`)}}
	press := func() reply { return bea.post(page+"/cancel", form, "HX-Request", "true", "Referer", bea.url+page) }

	ada.api(http.MethodPut, "/hosts/"+shop+"/access", `{"restricted": true}`).is(http.StatusOK)
	press().is(http.StatusNotFound, "lost your access")

	ada.api(http.MethodPut, "/people/bea", `{"disabled": true}`).is(http.StatusOK)
	signIn := "/sign-in?next=" + url.QueryEscape(page)
	press().has("HX-Redirect", signIn)
	bea.get(signIn).is(http.StatusOK, "You have been signed out")
	bea.openStream(page).endsRefused(signIn)
	ada.asGuest().get(signIn).is(http.StatusOK).lacks("signed out")
}
